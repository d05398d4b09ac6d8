package io.tilefuse.formats.tiff;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a pixel holds, and how it is stored.
 *
 * @param type of one band in memory
 * @param bits that one band takes in the file, which may be fewer
 * @param planar whether each band has blocks of its own
 */
record SampleLayout(CellType type, int bits, int bands, boolean planar, ByteOrder order, Predictor predictor) {
    static final int MOST_BANDS = 4096;

    static final int GREY = 1;
    static final int RGB = 2;
    static final int PALETTE = 3;
    static final int MASK = 4;
    static final int YCBCR = 6;

    /** How each sample was replaced by its difference from the one to its left. In the order of their codes. */
    enum Predictor {
        NONE,
        INTEGER,
        FLOATING
    }

    static SampleLayout of(Directory directory, Compression compression) {
        // The other colour spaces are ones that readers convert, and that may be subsampled.
        long photometric = directory.number(Tag.PHOTOMETRIC_INTERPRETATION, GREY);
        if (photometric > MASK && !(photometric == YCBCR && compression == Compression.JPEG)) {
            throw Directory.notSupported("the " + Tag.PHOTOMETRIC_INTERPRETATION + " " + photometric);
        }
        for (Tag tag : List.of(Tag.FILL_ORDER, Tag.IMAGE_DEPTH)) {
            if (directory.number(tag, 1) != 1) {
                throw Directory.notSupported("the " + tag + " " + directory.number(tag, 1));
            }
        }
        int bands = directory.has(Tag.SAMPLES_PER_PIXEL) ? directory.size(Tag.SAMPLES_PER_PIXEL) : 1;
        if (bands > MOST_BANDS) {
            throw Directory.notSupported("more than " + MOST_BANDS + " bands");
        }
        long bits = shared(directory, Tag.BITS_PER_SAMPLE, bands);
        CellType type = typeOf(shared(directory, Tag.SAMPLE_FORMAT, bands), bits);
        long planes = directory.number(Tag.PLANAR_CONFIGURATION, 1);
        if (planes != 1 && planes != 2) {
            throw Directory.damaged("its " + Tag.PLANAR_CONFIGURATION + " is " + planes);
        }
        long predictor = compression.takesPredictor() ? directory.number(Tag.PREDICTOR, 1) : 1;
        // A complex sample is differenced as one integer, whose halves libtiff mixes up in a big-endian file.
        boolean word = (bits == 8 || bits == 16 || bits == 32 || bits == 64)
                && (type instanceof Atom || directory.order() == ByteOrder.LITTLE_ENDIAN);
        if (!(predictor == 1 || (predictor == 2 && word) || (predictor == 3 && formatOf(type) == 3))) {
            throw Directory.notSupported("predictor " + predictor + " on " + type + " cells of " + bits + " bits");
        }
        return new SampleLayout(
                type,
                (int) bits,
                bands,
                planes == 2 && bands > 1,
                directory.order(),
                Predictor.values()[(int) predictor - 1]);
    }

    /** The value of a field that has one for each band. */
    private static long shared(Directory directory, Tag tag, int bands) {
        if (directory.has(tag)
                && Arrays.stream(directory.numbers(tag)).limit(bands).distinct().count() > 1) {
            throw Directory.notSupported("bands of different types");
        }
        return directory.number(tag, 1);
    }

    /** The code of a type in the field {@link Tag#SAMPLE_FORMAT}. */
    static int formatOf(CellType type) {
        Atom part = type.channels().get(0);
        if (type instanceof ComplexType) {
            return part.isFloating() ? 6 : 5;
        }
        return part.isFloating() ? 3 : part.isSigned() ? 2 : 1;
    }

    private static CellType typeOf(long format, long bits) {
        if (format == 1 && bits >= 1 && bits < 32) {
            return bits <= 8 ? Atom.CHAR : bits <= 16 ? Atom.USHORT : Atom.ULONG;
        }
        if (format == 3 && bits == 16) {
            return Atom.FLOAT;
        }
        return Stream.<CellType>concat(Stream.of(Atom.values()), Stream.of(ComplexType.values()))
                .filter(type -> formatOf(type) == format && 8L * type.bytes() == bits)
                .findFirst()
                .orElseThrow(() -> Directory.notSupported("samples of " + bits + " bit(s) in sample format " + format));
    }

    int planes() {
        return planar ? bands : 1;
    }

    /** The bands that one block holds. */
    int interleaved() {
        return planar ? 1 : bands;
    }

    /** The size of this many pixels in a block. Each row starts with a new byte. */
    long storedBytes(long pixels) {
        return (pixels * interleaved() * bits + 7) / 8;
    }

    /** The size of a block's pixel once it is restored. */
    int pixelBytes() {
        return type.bytes() * interleaved();
    }
}
