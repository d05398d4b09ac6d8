package io.tilefuse.formats.grib.packing;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.model.tile.Channel;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** What the unsigned integers of a field stand for: {@code (reference + code * binary) * decimal}. */
record LinearScale(double reference, double binary, double decimal) {
    private static final VarHandle SHORTS = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.BIG_ENDIAN);

    /** The exponents are those of the message: of the power of 2 that multiplies, and of the power of 10 that divides. */
    static LinearScale of(double reference, long binaryExponent, long decimalExponent) {
        LinearScale scale = new LinearScale(
                reference, Math.scalb(1.0, (int) binaryExponent), Math.pow(10, (double) -decimalExponent));
        if (!Double.isFinite(reference + scale.binary + scale.decimal)) {
            throw GribErrors.damaged("the scale of a field is not a number");
        }
        return scale;
    }

    float valueOf(int code) {
        return (float) ((reference + (double) Integer.toUnsignedLong(code) * binary) * decimal);
    }

    /** Writes the values of the first codes, from an offset on. */
    void apply(int[] codes, int count, float[] values, int offset) {
        for (int n = 0; n < count; n++) {
            values[offset + n] = valueOf(codes[n]);
        }
    }

    /**
     * The same straight from codes of two bytes, which most of ECMWF's fields have. Without a power of ten, the product is
     * exact in a float, and the sum is rounded once.
     */
    void applyToShorts(byte[] codes, float[] values, int from, int to) {
        float start = (float) reference;
        float step = (float) binary;
        for (int n = from; n < to; n++) {
            values[n] = start + (char) SHORTS.get(codes, 2 * n) * step;
        }
    }

    /** Whether {@link #applyToShorts} gives what {@link #apply} does. */
    boolean fitsFloats() {
        return decimal == 1 && (float) reference == reference && binary > 0x1p-100 && binary < 0x1p100;
    }

    /** A field without codes. Its writers put its value in the reference, and do not scale it. */
    Channel constant(int count) {
        return Channel.filled(Atom.FLOAT, count, Atom.FLOAT.fromDouble(reference));
    }
}
