package io.tilefuse.formats.tiff;

import java.io.BufferedInputStream;
import java.io.InputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** The codecs for a strip or a tile. */
enum Compression {
    NONE(1),
    PACK_BITS(64),
    DEFLATE(1032),
    LZW(4096);

    private static final int BUFFER_BYTES = 4096;

    private final int mostExpansion;

    Compression(int mostExpansion) {
        this.mostExpansion = mostExpansion;
    }

    static Compression of(Directory directory) {
        int code = directory.has(Tag.COMPRESSION) ? directory.size(Tag.COMPRESSION) : 1;
        return switch (code) {
            case 1 -> NONE;
            case 5 -> LZW;
            case 8, 32946 -> DEFLATE;
            case 32773 -> PACK_BITS;
            case 6, 7 -> throw Directory.notSupported("JPEG compression");
            case 50000 -> throw Directory.notSupported("ZSTD compression");
            default -> throw Directory.notSupported("compression " + code);
        };
    }

    /** A bound on the bytes that one stored byte gives. */
    int mostExpansion() {
        return mostExpansion;
    }

    /** As in libtiff, the other codecs ignore the predictor's tag. */
    boolean takesPredictor() {
        return this == DEFLATE || this == LZW;
    }

    InputStream expand(InputStream stored) {
        return switch (this) {
            case NONE -> new BufferedInputStream(stored, BUFFER_BYTES);
            case PACK_BITS -> new PackBitsStream(new BufferedInputStream(stored, BUFFER_BYTES));
            case LZW -> new LzwStream(stored);
            case DEFLATE ->
                new InflaterInputStream(stored, new Inflater(), BUFFER_BYTES) {
                    @Override
                    public void close() {
                        inf.end();
                    }
                };
        };
    }
}
