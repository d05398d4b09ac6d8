package io.tilefuse.formats.jpeg2000;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * How one band of a tile is coded. A tile's own header counts before the main one, and in each, what is said of this band
 * before what is said of all.
 */
final class BandCoding {
    // The ways of a code block.
    static final int BYPASS = 1;
    static final int RESET = 2;
    static final int TERMINATE_ALL = 4;
    static final int CAUSAL = 8;
    static final int SEGMENT_SYMBOLS = 32;
    private static final int HIGH_THROUGHPUT = 64;

    private static final int MOST_LEVELS = 32;

    private static final int UNQUANTIZED = 0;
    private static final int DERIVED = 1;

    private final Marker style;
    private final int styleAt;
    private final Marker quantization;
    private final int quantizationAt;

    /** @param headers the segments of the tile's header, and then those of the main one */
    BandCoding(List<List<Marker>> headers, int band, int bands) {
        int indexBytes = bands > 256 ? 2 : 1;
        Predicate<Marker> ours = marker -> marker.unsigned(0, indexBytes) == band;
        style = find(headers, Marker.BAND_CODING, ours, Marker.CODING);
        styleAt = style.code() == Marker.CODING ? 5 : indexBytes + 1;
        quantization = find(headers, Marker.BAND_QUANTIZATION, ours, Marker.QUANTIZATION);
        quantizationAt = quantization.code() == Marker.QUANTIZATION ? 0 : indexBytes;
        if ((ways() & HIGH_THROUGHPUT) != 0) {
            throw Jpeg2000Errors.unsupported("high-throughput blocks");
        }
        if (levels() > MOST_LEVELS || style.at(styleAt + 1) + style.at(styleAt + 2) > 8 || style.at(styleAt + 4) > 1) {
            throw Jpeg2000Errors.damaged("its levels, blocks or wavelets are impossible");
        }
    }

    /** The segment that says how all bands of a tile are coded. */
    static Marker general(List<List<Marker>> headers) {
        return find(headers, Marker.BAND_CODING, marker -> false, Marker.CODING);
    }

    private static Marker find(List<List<Marker>> headers, int ownCode, Predicate<Marker> ours, int generalCode) {
        return headers.stream()
                .flatMap(header -> Stream.concat(
                        header.stream().filter(marker -> marker.code() == ownCode && ours.test(marker)),
                        header.stream().filter(marker -> marker.code() == generalCode)))
                .findFirst()
                .orElseThrow(() -> Jpeg2000Errors.damaged("it does not say how it is coded"));
    }

    /** How often the tile was halved. Level 0 is the coarsest, and this one is the tile itself. */
    int levels() {
        return style.at(styleAt);
    }

    /** The power of two that is a code block's extent along y or x. */
    int blockExponent(int axis) {
        return style.at(styleAt + 2 - axis) + 2;
    }

    int ways() {
        return style.at(styleAt + 3);
    }

    boolean isReversible() {
        return style.at(styleAt + 4) == 1;
    }

    /** The same for a precinct of a level. */
    int precinctExponent(int level, int axis) {
        boolean stated = (style.at(style.code() == Marker.CODING ? 0 : styleAt - 1) & 1) != 0;
        int exponent = stated ? (style.at(styleAt + 5 + level) >> (axis == 0 ? 4 : 0)) & 15 : 15;
        if (exponent == 0 && level > 0) {
            throw Jpeg2000Errors.damaged("its precincts are too small");
        }
        return exponent;
    }

    /** The bit planes of a subband's magnitudes. Subbands are numbered from the coarsest. */
    int planes(int subband) {
        return (quantization.at(quantizationAt) >> 5) + (packedStep(subband) >> 11) - 1;
    }

    /** What one unit of a subband stands for, if its values range over so many bits. */
    float step(int subband, int rangeBits) {
        int packed = packedStep(subband);
        return Math.scalb(1 + (packed & 0x7ff) / 2048f, rangeBits - (packed >> 11));
    }

    /** An exponent, and 11 bits of a mantissa. */
    private int packedStep(int subband) {
        int first = quantizationAt + 1;
        return switch (quantization.at(quantizationAt) & 31) {
            case UNQUANTIZED -> (quantization.at(first + subband) >> 3) << 11;
            case DERIVED -> (int) quantization.unsigned(first, 2) - (((subband - 1) / 3) << 11);
            default -> (int) quantization.unsigned(first + 2 * subband, 2);
        };
    }
}
