package io.tilefuse.formats.tiff;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.tilefuse.formats.compression.Zlib;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Stream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.SingleXZInputStream;

/** The codecs for a strip or a tile. */
enum Compression {
    NONE(1, 1),
    FAX_RUNS(2, Integer.MAX_VALUE),
    FAX_3(3, Integer.MAX_VALUE),
    FAX_4(4, Integer.MAX_VALUE),
    LZW(5, 4096),
    JPEG(7, 2048),
    DEFLATE(8, 1032),
    PACK_BITS(32773, 64),
    LERC(34887, Integer.MAX_VALUE),
    LZMA(34925, 8192),
    ZSTD(50000, 32768);

    private static final int OLD_DEFLATE = 32946;
    private static final int BUFFER_BYTES = 16 * 1024;

    /** Enough for the dictionary of xz's highest level. */
    private static final int MOST_LZMA_KILOBYTES = 66 * 1024;

    final int code;

    /** A bound on the bytes that one stored byte gives. */
    final int mostExpansion;

    Compression(int code, int mostExpansion) {
        this.code = code;
        this.mostExpansion = mostExpansion;
    }

    static Compression of(Directory directory) {
        int code = directory.has(Tag.COMPRESSION) ? directory.size(Tag.COMPRESSION) : 1;
        return Stream.of(values())
                .filter(codec -> codec.code == (code == OLD_DEFLATE ? DEFLATE.code : code))
                .findFirst()
                .orElseThrow(() -> Directory.notSupported(
                        switch (code) {
                            case 6 -> "old-style JPEG compression";
                            case 50001 -> "WebP compression";
                            case 50002, 52546 -> "JPEG XL compression";
                            default -> "compression " + code;
                        }));
    }

    /** As in libtiff, the other codecs ignore the predictor's tag. */
    boolean takesPredictor() {
        return this == LZW || hasChecksum();
    }

    /** Whether the end of a stream can show that its start was damaged. */
    boolean hasChecksum() {
        return this == DEFLATE || this == ZSTD || this == LZMA;
    }

    /** Whether the codec knows of pixels, and so gives a block only as a whole. */
    boolean isPictorial() {
        return this == JPEG || this == LERC || this == FAX_RUNS || this == FAX_3 || this == FAX_4;
    }

    /** Expands the stream of a codec that is not pictorial. */
    InputStream expand(InputStream stored) throws IOException {
        return switch (this) {
            case NONE -> new BufferedInputStream(stored, BUFFER_BYTES);
            case PACK_BITS -> new PackBitsStream(NONE.expand(stored));
            case LZW -> new LzwStream(stored);
            case ZSTD -> new ZstdInputStreamNoFinalizer(stored);
            case LZMA ->
                new SingleXZInputStream(NONE.expand(stored), MOST_LZMA_KILOBYTES, BasicArrayCache.getInstance());
            case DEFLATE ->
                new InflaterInputStream(stored, new Inflater(), BUFFER_BYTES) {
                    @Override
                    public void close() {
                        inf.end();
                    }
                };
            default -> throw new IllegalStateException(this + " is not a stream");
        };
    }

    /** Packs a block with one of the codecs that are written. */
    byte[] compress(byte[] block, int level) {
        return switch (this) {
            case NONE -> block;
            case LZW -> LzwEncoder.compress(block);
            case ZSTD -> Zstd.compress(block, level);
            case DEFLATE -> Zlib.deflate(block, level);
            default -> throw new IllegalStateException(this + " is not written");
        };
    }
}
