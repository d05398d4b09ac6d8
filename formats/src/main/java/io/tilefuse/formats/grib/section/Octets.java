package io.tilefuse.formats.grib.section;

import java.math.BigDecimal;

/** The start of a section. Its octets count from 1, as in the WMO's tables, so the code can be held against those. */
public final class Octets {
    private final byte[] bytes;

    public Octets(byte[] bytes) {
        this.bytes = bytes;
    }

    public int length() {
        return bytes.length;
    }

    public int at(int octet) {
        if (octet > bytes.length) {
            throw GribErrors.damaged("a section is too short for what it describes");
        }
        return bytes[octet - 1] & 0xff;
    }

    public long unsigned(int octet, int count) {
        long number = 0;
        for (int n = 0; n < count; n++) {
            number = (number << Byte.SIZE) | at(octet + n);
        }
        return number;
    }

    /** GRIB writes a sign and a magnitude. */
    public long signed(int octet, int count) {
        long sign = 1L << (Byte.SIZE * count - 1);
        long bits = unsigned(octet, count);
        return (bits & sign) == 0 ? bits : sign - bits;
    }

    /** A number that is left out has all its bits set. */
    public boolean isMissing(int octet, int count) {
        return unsigned(octet, count) == (1L << (Byte.SIZE * count)) - 1;
    }

    /** Four octets that follow the power of ten by which they are divided, or NaN if either is left out. */
    public double scaled(int octet) {
        return isMissing(octet, 1) || isMissing(octet + 1, 4)
                ? Double.NaN
                : BigDecimal.valueOf(signed(octet + 1, 4), (int) signed(octet, 1))
                        .doubleValue();
    }

    public float ieee(int octet) {
        return Float.intBitsToFloat((int) unsigned(octet, 4));
    }

    /** The floating point of IBM's mainframes, with a power of 16. */
    public double ibm(int octet) {
        double size = Math.scalb((double) unsigned(octet + 1, 3), 4 * ((at(octet) & 0x7f) - 64) - 24);
        return at(octet) < 0x80 ? size : -size;
    }
}
