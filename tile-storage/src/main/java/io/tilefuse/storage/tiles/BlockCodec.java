package io.tilefuse.storage.tiles;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import java.util.List;
import net.jpountz.lz4.LZ4Factory;

/** How a block's payload holds its values. The order gives the stored ids, so new codecs go last. */
enum BlockCodec {
    /** The values as they are. */
    RAW,
    /** One value, which all have. */
    CONSTANT,
    /** Shuffled, then an LZ4 block. */
    LZ4,
    /** Shuffled, then a zstd frame. */
    ZSTD;

    private static final List<BlockCodec> BY_ID = List.of(values());
    private static final int ZSTD_LEVEL = 1;

    /** Apart, so that a process that meets no LZ4 block never loads the library. */
    private static final class Lz4 {
        static final LZ4Factory FACTORY = LZ4Factory.fastestInstance();
    }

    static BlockCodec withId(byte id) throws IOException {
        if (id < 0 || id >= BY_ID.size()) {
            throw new IOException("its codec " + id + " is unknown");
        }
        return BY_ID.get(id);
    }

    byte id() {
        return (byte) BY_ID.indexOf(this);
    }

    /** Compresses with {@link #LZ4} or {@link #ZSTD}, and returns the length of the result. */
    int compress(byte[] source, int length, byte[] target) {
        return this == LZ4
                ? Lz4.FACTORY.fastCompressor().compress(source, 0, length, target, 0, target.length)
                : (int) Zstd.compressByteArray(target, 0, target.length, source, 0, length, ZSTD_LEVEL);
    }

    /** The reverse of {@link #compress}. */
    int decompress(byte[] source, int from, int length, byte[] target) {
        return this == LZ4
                ? Lz4.FACTORY.safeDecompressor().decompress(source, from, length, target, 0, target.length)
                : (int) Zstd.decompressByteArray(target, 0, target.length, source, from, length);
    }
}
