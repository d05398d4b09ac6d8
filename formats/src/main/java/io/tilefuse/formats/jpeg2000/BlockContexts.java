package io.tilefuse.formats.jpeg2000;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The contexts in which the bits of a sample are coded, by what is known of its neighbours. A sample is significant once
 * it has had a bit that is not 0. Each has flags for the neighbours that are, and for those among the nearest four that are negative.
 */
final class BlockContexts {
    static final int NORTH_WEST = 1;
    static final int NORTH_EAST = 2;
    static final int SOUTH_WEST = 4;
    static final int SOUTH_EAST = 8;
    static final int NORTH = 16;
    static final int SOUTH = 32;
    static final int WEST = 64;
    static final int EAST = 128;
    static final int NEIGHBOURS = 255;

    /** How far the flag for a neighbour's sign lies above that for its significance. */
    static final int SIGN_SHIFT = 4;

    /** The first of the three for further bits: without significant neighbours, with some, and after the first such bit. */
    static final int REFINING = 14;

    private static final int FIRST_FOR_SIGNS = 9;

    private static final byte[] FOR_SIGNS = table(BlockContexts::forSign);

    private static final List<byte[]> FOR_ZEROS = IntStream.range(0, 4)
            .mapToObj(orientation -> table(flags -> forZero(orientation, flags)))
            .toList();

    private BlockContexts() {}

    /** By the {@link #NEIGHBOURS}: the context for whether a sample becomes significant. */
    static byte[] ofZeros(int orientation) {
        return FOR_ZEROS.get(orientation);
    }

    /** Twice the context for a sample's sign, and one more if the coded bit is its opposite. */
    static int ofSign(int flags) {
        return FOR_SIGNS[(flags >> SIGN_SHIFT) & 0xff];
    }

    private static byte[] table(IntUnaryOperator entry) {
        byte[] table = new byte[256];
        for (int n = 0; n < table.length; n++) {
            table[n] = (byte) entry.applyAsInt(n);
        }
        return table;
    }

    /** Table D.1 of the standard. */
    private static int forZero(int orientation, int flags) {
        int across = Integer.bitCount(flags & (orientation == 1 ? NORTH | SOUTH : WEST | EAST));
        int along = Integer.bitCount(flags & (NORTH | SOUTH | WEST | EAST)) - across;
        int corners = Integer.bitCount(flags & (NORTH - 1));
        if (orientation == 3) {
            return corners > 2 ? 8 : 3 * corners + Math.min(across + along, corners == 2 ? 1 : 2);
        }
        return switch (across) {
            case 2 -> 8;
            case 1 -> along > 0 ? 7 : 5 + Math.min(corners, 1);
            default -> along > 0 ? 2 + along : Math.min(corners, 2);
        };
    }

    /** Tables D.2 and D.3. */
    private static int forSign(int index) {
        int flags = index << SIGN_SHIFT;
        int lean = 3 * Integer.signum(sign(flags, WEST) + sign(flags, EAST))
                + Integer.signum(sign(flags, NORTH) + sign(flags, SOUTH));
        return 2 * (FIRST_FOR_SIGNS + Math.abs(lean)) + (lean < 0 ? 1 : 0);
    }

    private static int sign(int flags, int neighbour) {
        return (flags & neighbour) == 0 ? 0 : (flags & (neighbour << SIGN_SHIFT)) == 0 ? 1 : -1;
    }
}
