package io.tilefuse.formats.lerc;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import java.io.IOException;
import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * One compressed raster: a header, a mask of the valid pixels, and their values. Those are constant, plain, coded by
 * Huffman, or cut into small squares, each with an offset and as few bits a value as the allowed error needs.
 */
public final class LercBlob {
    /** In the order of their codes. */
    private static final List<Atom> TYPES =
            List.of(Atom.OCTET, Atom.CHAR, Atom.SHORT, Atom.USHORT, Atom.LONG, Atom.ULONG, Atom.FLOAT, Atom.DOUBLE);

    private static final int CHECKED_FROM = 14;

    private final ByteBuffer in;
    private final int width;
    private final int height;
    private final Atom type;
    private final int depth;
    private final int squareSide;
    private final double mostError;
    private final double[] greatest;
    private final BitSet valid;
    private final Channel values;

    private LercBlob(ByteBuffer stream, Domain box, Atom type, int mostDepth, BitSet lastMask) throws IOException {
        this.in = stream.slice().order(ByteOrder.LITTLE_ENDIAN);
        this.height = (int) box.extent(0);
        this.width = (int) box.extent(1);
        this.type = type;
        require(StandardCharsets.ISO_8859_1.decode(in.slice(0, 6)).toString().equals("Lerc2 "));
        int version = in.position(6).getInt();
        if (version != 3 && version != 4) {
            throw new IOException("LERC " + version + " is not one of the versions 3 and 4");
        }
        int checksum = in.getInt();
        require(in.getInt() == height && in.getInt() == width);
        this.depth = version == 3 ? 1 : in.getInt();
        int validCount = in.getInt();
        this.squareSide = in.getInt();
        int length = in.getInt();
        require(depth > 0
                && depth <= mostDepth
                && squareSide > 0
                && squareSide <= 32
                && in.getInt() == TYPES.indexOf(type));
        require(length > in.position() && length <= in.limit() && checksum == fletcher(in.limit(length)));
        stream.position(stream.position() + length);
        this.mostError = in.getDouble();
        double[] least =
                DoubleStream.of(in.getDouble()).flatMap(this::forEachBand).toArray();
        this.greatest =
                DoubleStream.of(in.getDouble()).flatMap(this::forEachBand).toArray();
        this.valid = readMask(validCount, lastMask);
        this.values = Channel.allocate(type, width * height * depth);
        if (version == 4 && validCount > 0 && !Arrays.equals(least, greatest)) {
            Arrays.setAll(least, band -> number(type));
            Arrays.setAll(greatest, band -> number(type));
        }
        if (validCount == 0 || Arrays.equals(least, greatest)) {
            fill(band -> least[band]);
        } else {
            readValues();
        }
    }

    /**
     * Reads the blob at the stream's position, which must be of this size and type.
     *
     * @param lastMask of the blob before, which this one may share
     */
    public static LercBlob read(ByteBuffer stream, Domain box, Atom type, int mostDepth, BitSet lastMask)
            throws IOException {
        try {
            return new LercBlob(stream, box, type, mostDepth, lastMask);
        } catch (BufferUnderflowException | BufferOverflowException | IndexOutOfBoundsException e) {
            throw new IOException("the LERC data point outside themselves", e);
        }
    }

    /** The number of values in a pixel. */
    public int depth() {
        return depth;
    }

    public BitSet valid() {
        return valid;
    }

    /** The {@linkplain Atom bits} of a value. */
    public long get(int pixel, int band) {
        return values.get(pixel * depth + band);
    }

    static void require(boolean sound) throws IOException {
        if (!sound) {
            throw new IOException("the LERC data are inconsistent");
        }
    }

    private DoubleStream forEachBand(double value) {
        return DoubleStream.generate(() -> value).limit(depth);
    }

    /** Sums of big-endian words, in which 65,535 stands for 0. */
    private static int fletcher(ByteBuffer blob) {
        int low = 0xffff;
        int high = 0xffff;
        for (int at = CHECKED_FROM; at < blob.limit(); at += 2) {
            low += ((blob.get(at) & 0xff) << 8) | (at + 1 < blob.limit() ? blob.get(at + 1) & 0xff : 0);
            low = (low & 0xffff) + (low >>> 16);
            high += low;
            high = (high & 0xffff) + (high >>> 16);
        }
        return (high << 16) | low;
    }

    /** The mask's bytes come in runs: a positive count of bytes to copy, or a negative one of a byte to repeat. */
    private BitSet readMask(int validCount, BitSet last) {
        int pixels = width * height;
        BitSet mask = new BitSet();
        if (in.getInt() == 0) {
            mask.set(0, validCount == pixels ? pixels : 0);
            return validCount == 0 || validCount == pixels ? mask : last;
        }
        ByteBuffer bits = ByteBuffer.allocate((pixels + 7) / 8);
        for (int count = in.getShort(); count != Short.MIN_VALUE; count = in.getShort()) {
            byte repeated = count > 0 ? 0 : in.get();
            for (int n = 0; n < Math.abs(count); n++) {
                bits.put((byte) (Integer.reverse(count > 0 ? in.get() : repeated) >>> 24));
            }
        }
        return BitSet.valueOf(bits.flip()).get(0, pixels);
    }

    private void readValues() throws IOException {
        if (in.get() != 0) {
            fill(band -> number(type));
            return;
        }
        int mode = type.bytes() == 1 && mostError == 0.5 ? in.get() : 0;
        if (mode == 0) {
            for (int top = 0; top < height; top += squareSide) {
                for (int left = 0; left < width; left += squareSide) {
                    readSquare(top, left);
                }
            }
            return;
        }
        Huffman codes = new Huffman(in);
        int bias = (int) type.least();
        if (mode == 1) {
            readDifferences(codes, bias);
        } else {
            fill(band -> codes.next() + bias);
        }
    }

    private void fill(IntToDoubleFunction ofBand) {
        valid.stream().forEach(pixel -> {
            for (int band = 0; band < depth; band++) {
                values.set(pixel * depth + band, type.fromDouble(ofBand.applyAsDouble(band)));
            }
        });
    }

    /** Each value is given by its difference from the one to the left, else the one above, else the last one. */
    private void readDifferences(Huffman codes, int bias) {
        for (int band = 0; band < depth; band++) {
            long last = 0;
            for (int pixel = valid.nextSetBit(0); pixel >= 0; pixel = valid.nextSetBit(pixel + 1)) {
                boolean above =
                        (pixel % width == 0 || !valid.get(pixel - 1)) && pixel >= width && valid.get(pixel - width);
                last = codes.next() + bias + (above ? get(pixel - width, band) : last);
                values.set(pixel * depth + band, last);
            }
        }
    }

    private void readSquare(int top, int left) throws IOException {
        int columns = Math.min(squareSide, width - left);
        int[] pixels = IntStream.range(0, columns * Math.min(squareSide, height - top))
                .map(n -> (top + n / columns) * width + left + n % columns)
                .filter(valid::get)
                .toArray();
        for (int band = 0; band < depth; band++) {
            // The lowest two bits say: plain values, an offset and steps, zeros, or an offset alone.
            int flags = in.get() & 0xff;
            int kind = flags & 3;
            require(((flags >> 2) & 15) == ((left >> 3) & 15));
            double offset = kind % 2 == 1 ? number(offsetType(flags >> 6)) : 0;
            int[] steps = kind == 1 ? PackedIntegers.read(in, pixels.length) : new int[0];
            for (int n = 0; n < pixels.length; n++) {
                double value = switch (kind) {
                    case 0 -> number(type);
                    case 1 -> Math.min(greatest[band], offset + steps[n] * (2 * mostError));
                    default -> offset;
                };
                values.set(pixels[n] * depth + band, type.fromDouble(value));
            }
        }
    }

    /** An offset is stored in the smallest type that holds it. */
    private Atom offsetType(int reduction) {
        int code = TYPES.indexOf(type);
        return reduction == 0
                ? type
                : switch (type) {
                    case SHORT, LONG -> TYPES.get(code - reduction);
                    case USHORT, ULONG -> TYPES.get(code - 2 * reduction);
                    case FLOAT -> reduction == 1 ? Atom.SHORT : Atom.CHAR;
                    case DOUBLE -> TYPES.get(code - 2 * reduction + 1);
                    default -> type;
                };
    }

    private double number(Atom stored) {
        return switch (stored) {
            case OCTET -> in.get();
            case CHAR -> in.get() & 0xff;
            case SHORT -> in.getShort();
            case USHORT -> in.getChar();
            case LONG -> in.getInt();
            case ULONG -> (double) Integer.toUnsignedLong(in.getInt());
            case FLOAT -> in.getFloat();
            default -> in.getDouble();
        };
    }
}
