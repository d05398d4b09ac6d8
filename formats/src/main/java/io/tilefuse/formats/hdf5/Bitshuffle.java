package io.tilefuse.formats.hdf5;

import io.tilefuse.formats.compression.Shuffles;
import io.tilefuse.formats.compression.Unpacking;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/**
 * Undoes the plug-in that sorts the bits of a block of elements by their place, and may then pack the block. A block
 * holds a multiple of eight elements, and the last few of a chunk are stored as they are. jhdf's version misreads those.
 */
final class Bitshuffle {
    // The places of the filter's parameters.
    private static final int ELEMENT_BYTES = 2;
    private static final int BLOCK_ELEMENTS = 3;
    private static final int PACKING = 4;

    private static final int UNPACKED = 0;
    private static final int LZ4 = 2;
    private static final int ZSTD = 3;

    private static final int DEFAULT_BLOCK_BYTES = 8192;
    private static final int LEAST_DEFAULT_ELEMENTS = 128;

    private Bitshuffle() {}

    static byte[] decode(byte[] stored, int[] parameters, int most) {
        int width = parameters[ELEMENT_BYTES];
        int packing = optional(parameters, PACKING);
        ByteBuffer in = ByteBuffer.wrap(stored);
        long size = packing == UNPACKED ? stored.length : in.getLong();
        if (width < 1 || size < 0 || size > most) {
            throw CheckedStorage.damaged("a chunk claims more bytes than it can have");
        }
        int stated = packing == UNPACKED ? optional(parameters, BLOCK_ELEMENTS) : in.getInt() / width;
        int block = stated == 0 ? Math.max(LEAST_DEFAULT_ELEMENTS, DEFAULT_BLOCK_BYTES / width / 8 * 8) : stated;
        if (block < 0 || block % 8 != 0) {
            throw CheckedStorage.damaged("a chunk's blocks do not hold elements in eights");
        }
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        for (int left = (int) size / width / 8 * 8; left > 0; left -= block) {
            plain.writeBytes(Shuffles.ofBits(nextBlock(in, packing, Math.min(left, block) * width), width));
        }
        plain.writeBytes(take(in, (int) size - plain.size()));
        return plain.toByteArray();
    }

    private static int optional(int[] parameters, int place) {
        return place < parameters.length ? parameters[place] : 0;
    }

    private static byte[] nextBlock(ByteBuffer in, int packing, int bytes) {
        byte[] block = switch (packing) {
            case UNPACKED -> take(in, bytes);
            case LZ4 -> Unpacking.lz4Block(take(in, in.getInt()), 0, bytes);
            case ZSTD -> Unpacking.zstd(take(in, in.getInt()), bytes);
            default -> throw CheckedStorage.unsupported("bitshuffle with the compression " + packing);
        };
        if (block.length != bytes) {
            throw CheckedStorage.damaged("a chunk's block ends early");
        }
        return block;
    }

    private static byte[] take(ByteBuffer in, int bytes) {
        if (bytes < 0 || bytes > in.remaining()) {
            throw CheckedStorage.damaged("a chunk ends early");
        }
        byte[] taken = new byte[bytes];
        in.get(taken);
        return taken;
    }
}
