package io.tilefuse.formats.tiff;

import io.tilefuse.api.type.Atom;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.OptionalLong;

/**
 * Makes a row of an overview from two rows of the image above it, a pixel from each square of four.
 *
 * @param type of each sample, or of each part of a complex one
 * @param nodata the {@linkplain Atom bits} of a sample that does not count. Nor does a NaN
 * @param endsInAlpha whether a pixel whose last sample is 0 has no colour
 * @param averages whether a pixel is the mean of its square, and not the first of it
 */
record Halving(Atom type, int samples, OptionalLong nodata, boolean endsInAlpha, boolean averages) {
    /** The rows start at these offsets of the stripe. The last row of an odd number is given twice. */
    void halve(byte[] stripe, int upper, int lower, int width, byte[] into, int offset) {
        int pixelBytes = samples * type.bytes();
        ByteBuffer in = ByteBuffer.wrap(stripe).order(ByteOrder.LITTLE_ENDIAN);
        int[] square = new int[4];
        for (int x = 0; x < width; x += 2) {
            int target = offset + x / 2 * pixelBytes;
            int next = x + 1 < width ? pixelBytes : 0;
            square[0] = upper + x * pixelBytes;
            square[1] = square[0] + next;
            square[2] = lower + x * pixelBytes;
            square[3] = square[2] + next;
            for (int at = 0; at < pixelBytes; at += type.bytes()) {
                long bits = averages ? mean(in, square, at) : read(in, square[0] + at);
                long stored = type == Atom.FLOAT ? Float.floatToRawIntBits((float) type.toDouble(bits)) : bits;
                for (int place = 0; place < type.bytes(); place++) {
                    into[target + at + place] = (byte) (stored >>> (Byte.SIZE * place));
                }
            }
        }
    }

    /** Of the samples that count, at one offset of each pixel. */
    private long mean(ByteBuffer in, int[] square, int at) {
        int alphaAt = (samples - 1) * type.bytes();
        long some = read(in, square[0] + at);
        double quarters = 0;
        int count = 0;
        for (int pixel : square) {
            long bits = read(in, pixel + at);
            double value = type.toDouble(bits);
            boolean hidden = endsInAlpha && at != alphaAt && read(in, pixel + alphaAt) == 0;
            if (!hidden && !Double.isNaN(value) && !isNodata(bits)) {
                some = bits;
                quarters += value / square.length;
                count++;
            }
        }
        if (count == 0) {
            return some;
        }
        double mean = quarters / count * square.length;
        long bits = type.fromDouble(type.isFloating() ? mean : Math.floor(mean + 0.5));
        return isNodata(bits) ? some : bits;
    }

    private boolean isNodata(long bits) {
        return nodata.isPresent() && nodata.getAsLong() == bits;
    }

    private long read(ByteBuffer in, int at) {
        return switch (type) {
            case BOOL, CHAR -> Byte.toUnsignedLong(in.get(at));
            case OCTET -> in.get(at);
            case USHORT -> in.getChar(at);
            case SHORT -> in.getShort(at);
            case ULONG -> Integer.toUnsignedLong(in.getInt(at));
            case LONG -> in.getInt(at);
            case FLOAT -> Double.doubleToRawLongBits(in.getFloat(at));
            default -> in.getLong(at);
        };
    }
}
