package io.tilefuse.views.cut;

import io.tilefuse.views.maps.TileGrid;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Holds a tile that a browser has drawn against rows that the server draws, and that the browser cannot foresee. */
public final class TileCheck {
    private static final int SAMPLED_ROWS = 8;

    /** One tile in so many is compared whole. */
    private static final int WHOLE_ONE_IN = 64;

    /** Where engines may differ in the last bits, a value on the edge of a shade or a threshold can fall either way. */
    private static final int INEXACT_ONE_IN = 256;

    private static final Random CHANCE = new SecureRandom();

    private TileCheck() {}

    /**
     * Whether a tile is right in the sample, or all over.
     *
     * @param deflated the red, green, blue and alpha of the tile's rows that show cells
     */
    public static boolean passes(CutMap map, long column, long row, byte[] deflated, boolean whole) {
        int rows = map.rows(column, row);
        Optional<IntBuffer> claimed = inflate(deflated, rows * TileGrid.SIDE);
        if (claimed.isEmpty()) {
            return false;
        }
        boolean all = whole || CHANCE.nextInt(WHOLE_ONE_IN) == 0;
        // The band may stick out at either end, so that each row has the same chance.
        int end = all ? rows : 1 + CHANCE.nextInt(rows + SAMPLED_ROWS - 1);
        int first = all ? 0 : Math.max(0, end - SAMPLED_ROWS);
        int[] right = map.pixels(column, row, first, Math.min(end, rows) - first);
        IntBuffer given = claimed.get().slice(first * TileGrid.SIDE, right.length);
        long wrong = IntStream.range(0, right.length)
                .filter(n -> given.get(n) != right[n])
                .count();
        return wrong <= (map.isExact() ? 0 : right.length / INEXACT_ONE_IN);
    }

    /** Empty unless the bytes are exactly one stream of so many pixels. */
    private static Optional<IntBuffer> inflate(byte[] deflated, int pixels) {
        byte[] bytes = new byte[pixels * Integer.BYTES + 1];
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(deflated);
            boolean fits = inflater.inflate(bytes) == bytes.length - 1 && inflater.finished();
            return Optional.of(ByteBuffer.wrap(bytes).asIntBuffer())
                    .filter(all -> fits && inflater.getRemaining() == 0);
        } catch (DataFormatException damaged) {
            return Optional.empty();
        } finally {
            inflater.end();
        }
    }
}
