package io.tilefuse.formats.grib.packing;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.grib.section.Octets;

/** Reads how a field is packed. */
public final class ValuePackings {
    private ValuePackings() {}

    /** From the binary data section of GRIB 1. Its power of ten is in the product's section. */
    public static ValuePacking ofEdition1(Octets section, long decimalExponent) {
        int flags = section.at(4);
        if ((flags & 0x80) != 0) {
            return new UnknownPacking("spectral packing");
        }
        if ((flags & 0x50) != 0) {
            return new UnknownPacking(
                    (flags & 0x40) != 0 ? "second-order packing" : "matrices or IEEE numbers in GRIB 1");
        }
        int bits = section.at(11);
        return bits > Integer.SIZE
                ? tooWide(bits)
                : new SimplePacking(LinearScale.of(section.ibm(7), section.signed(5, 2), decimalExponent), bits);
    }

    /** From section 5 of GRIB 2. */
    public static ValuePacking ofEdition2(Octets section) {
        int template = (int) section.unsigned(10, 2);
        return switch (template) {
            case 0, 2, 3, 40, 41, 42, 40000, 40010 -> scaled(template, section);
            case 4 ->
                switch (section.at(12)) {
                    case 1 -> new IeeePacking(Atom.FLOAT);
                    case 2 -> new IeeePacking(Atom.DOUBLE);
                    default -> new UnknownPacking("IEEE numbers of 128 bits");
                };
            case 1 -> new UnknownPacking("matrices of values");
            case 50, 51, 53 -> new UnknownPacking("spectral packing");
            case 61 -> new UnknownPacking("logarithmic packing");
            case 200 -> new UnknownPacking("run-length packing");
            case 50001, 50002 -> new UnknownPacking("second-order packing");
            default -> new UnknownPacking("the packing of template 5." + template);
        };
    }

    /** NCEP used the numbers from 40000 on before the WMO gave it two. */
    private static ValuePacking scaled(int template, Octets section) {
        LinearScale scale = LinearScale.of(section.ieee(12), section.signed(16, 2), section.signed(18, 2));
        int bits = section.at(20);
        if (bits > Integer.SIZE) {
            return tooWide(bits);
        }
        if (template == 2 || template == 3) {
            return new ComplexPacking(scale, section, template == 3);
        }
        if (template == 0 || bits == 0) {
            return new SimplePacking(scale, bits);
        }
        if (template == 42) {
            return (section.at(22) & CcsdsPacking.SIGNED) != 0
                    ? new UnknownPacking("signed CCSDS samples")
                    : new CcsdsPacking(scale, bits, section.at(22), section.at(23), (int) section.unsigned(24, 2));
        }
        return template == 41 || template == 40010 ? new PngPacking(scale) : new Jpeg2000Packing(scale);
    }

    private static ValuePacking tooWide(int bits) {
        return new UnknownPacking(bits + " bits to a value");
    }
}
