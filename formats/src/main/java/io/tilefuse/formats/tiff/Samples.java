package io.tilefuse.formats.tiff;

import io.tilefuse.formats.raw.Interleaving;
import io.tilefuse.model.Atom;
import io.tilefuse.model.CellType;
import io.tilefuse.model.ComplexType;
import io.tilefuse.model.StructType;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * What a pixel holds, and how a stored row becomes little-endian samples.
 *
 * @param planar whether each band has blocks of its own
 */
record Samples(CellType type, int bands, boolean planar, ByteOrder order, Predictor predictor) {
    private static final int LAST_PLAIN_PHOTOMETRIC = 3;
    private static final int MOST_BANDS = 4096;

    /** How each sample was replaced by its difference from the one to its left. In the order of their codes. */
    enum Predictor {
        NONE,
        INTEGER,
        FLOATING
    }

    static Samples of(Directory directory, Compression compression) {
        // Beyond grey, RGB and palette come colour spaces that readers convert, and that may be subsampled.
        long photometric = directory.number(Tag.PHOTOMETRIC_INTERPRETATION, 1);
        if (photometric > LAST_PLAIN_PHOTOMETRIC) {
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
        CellType type =
                typeOf(shared(directory, Tag.SAMPLE_FORMAT, bands), shared(directory, Tag.BITS_PER_SAMPLE, bands));
        long planes = directory.number(Tag.PLANAR_CONFIGURATION, 1);
        if (planes != 1 && planes != 2) {
            throw Directory.damaged("its " + Tag.PLANAR_CONFIGURATION + " is " + planes);
        }
        long predictor = compression.takesPredictor() ? directory.number(Tag.PREDICTOR, 1) : 1;
        if (predictor != 1
                && !(type instanceof Atom atom && (predictor == 2 || (predictor == 3 && atom.isFloating())))) {
            throw Directory.notSupported("predictor " + predictor + " on " + type + " cells");
        }
        return new Samples(
                type, bands, planes == 2 && bands > 1, directory.order(), Predictor.values()[(int) predictor - 1]);
    }

    /** The value of a field that has one for each band. */
    private static long shared(Directory directory, Tag tag, int bands) {
        long first = directory.number(tag, 1);
        if (directory.has(tag)) {
            Directory.Field field = directory.field(tag);
            if (LongStream.range(0, Math.min(bands, field.count())).anyMatch(band -> field.get(band) != first)) {
                throw Directory.notSupported("bands of different types");
            }
        }
        return first;
    }

    private static CellType typeOf(long format, long bits) {
        if ((format == 1 || format == 2) && (bits == 8 || bits == 16 || bits == 32 || bits == 64)) {
            return Atom.integer((int) bits / 8, format == 2);
        }
        if (format == 3 && (bits == 32 || bits == 64)) {
            return bits == 32 ? Atom.FLOAT : Atom.DOUBLE;
        }
        if (format == 5 && (bits == 32 || bits == 64)) {
            return bits == 32 ? ComplexType.CINT16 : ComplexType.CINT32;
        }
        if (format == 6 && (bits == 64 || bits == 128)) {
            return bits == 64 ? ComplexType.CFLOAT32 : ComplexType.CFLOAT64;
        }
        throw Directory.notSupported("samples of " + bits + " bit(s) in sample format " + format);
    }

    CellType cellType() {
        return bands == 1 ? type : StructType.numbered(Collections.nCopies(bands, type));
    }

    int planes() {
        return planar ? bands : 1;
    }

    /** The bytes that one pixel takes in a block. */
    int storedBytes() {
        return type.bytes() * (planar ? 1 : bands);
    }

    /** Gives the function that restores rows of this many bytes in place. */
    Consumer<byte[]> restorer(int rowBytes) {
        int width = type.channels().get(0).bytes();
        int pixelBytes = storedBytes();
        if (predictor == Predictor.FLOATING) {
            byte[] shuffled = new byte[rowBytes];
            return row -> {
                accumulate(row, 1, pixelBytes / width);
                System.arraycopy(row, 0, shuffled, 0, rowBytes);
                unshuffle(shuffled, row, width);
            };
        }
        return row -> {
            if (order == ByteOrder.BIG_ENDIAN) {
                Interleaving.swapBytes(row, 0, rowBytes, width);
            }
            if (predictor == Predictor.INTEGER) {
                accumulate(row, width, pixelBytes);
            }
        };
    }

    /** Adds to each little-endian integer the one that lies {@code distance} bytes before it. */
    private static void accumulate(byte[] row, int width, int distance) {
        for (int start = distance; start < row.length; start += width) {
            for (int at = start, sum = 0; at < start + width; at++) {
                sum = (sum >> 8) + (row[at] & 0xff) + (row[at - distance] & 0xff);
                row[at] = (byte) sum;
            }
        }
    }

    /** The floating predictor stores the highest bytes of all samples first, whatever the file's byte order. */
    private static void unshuffle(byte[] shuffled, byte[] row, int width) {
        int from = 0;
        for (int place = width - 1; place >= 0; place--) {
            for (int at = place; at < row.length; at += width) {
                row[at] = shuffled[from++];
            }
        }
    }
}
