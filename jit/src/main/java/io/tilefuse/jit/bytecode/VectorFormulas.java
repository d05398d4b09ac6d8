package io.tilefuse.jit.bytecode;

import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.model.tree.Primitive;
import java.util.HashMap;
import java.util.Map;

/** Exact formulas for what the Vector API lacks, or what Java 17 does not compile to vector instructions. */
final class VectorFormulas {
    private record Fitting(Local mask, MachineType type) {}

    private final VectorCode vectors;
    private final Map<Fitting, Local> fitted = new HashMap<>();

    VectorFormulas(VectorCode vectors) {
        this.vectors = vectors;
    }

    Local select(Local mask, Local ifTrue, Local ifFalse) {
        return vectors.blend(fit(mask, ifTrue.type()), ifTrue, ifFalse);
    }

    Local logic(Primitive primitive, Local a, Local b) {
        return switch (primitive) {
            case NOT -> vectors.not(a);
            case XOR -> logic(Primitive.AND, logic(Primitive.OR, a, b), vectors.not(logic(Primitive.AND, a, b)));
            default -> vectors.combineMasks(primitive.toString(), a, fit(b, a.type()));
        };
    }

    /** The mask for vectors of another type. To change its width it travels as a vector. */
    private Local fit(Local mask, MachineType type) {
        if (mask.type() == type) {
            return mask;
        }
        Local known = fitted.get(new Fitting(mask, type));
        if (known == null) {
            known = mask.type().isWide() == type.isWide() ? vectors.castMask(mask, type) : resize(mask, type);
            fitted.put(new Fitting(mask, type), known);
        }
        return known;
    }

    private Local resize(Local mask, MachineType type) {
        MachineType from = integerAsWideAs(mask.type());
        Local ones = vectors.cast(select(mask, number(from, 1), number(from, 0)), integerAsWideAs(type));
        return fit(vectors.compare("GT", ones, number(ones.type(), 0)), type);
    }

    Local convert(Local value, MachineType type) {
        if (!value.type().isFloating() || type.isFloating()) {
            return vectors.cast(value, type);
        }
        return vectors.cast(truncate(type.isWide() ? vectors.cast(value, MachineType.DOUBLE) : value), type);
    }

    /** Moves the significand to the top of the lane, and shifts it down again as far as the exponent says. */
    private Local truncate(Local value) {
        MachineType type = integerAsWideAs(value.type());
        int width = type.isWide() ? Long.SIZE : Integer.SIZE;
        int exponentBits = type.isWide() ? 11 : 8;
        int fractionBits = width - 1 - exponentBits;
        long bias = (1L << (exponentBits - 1)) - 1;
        Local bits = vectors.bitsOf(value, type);
        Local fraction = vectors.lanewise("LSHL", bits, number(type, exponentBits));
        Local significand =
                vectors.lanewise("OR", fraction, number(type, type.storage().least()));
        Local exponent = vectors.lanewise(
                "AND", vectors.lanewise("LSHR", bits, number(type, fractionBits)), number(type, 2 * bias + 1));
        Local shift = vectors.lanewise("SUB", number(type, bias + width - 1), exponent);
        Local zero = number(type, 0);
        Local belowOne = vectors.compare("LT", exponent, number(type, bias));
        Local magnitude = select(belowOne, zero, vectors.lanewise("LSHR", significand, shift));
        return select(vectors.compare("LT", bits, zero), vectors.lanewise("SUB", zero, magnitude), magnitude);
    }

    /** A double has digits enough that the rounded quotient of two ints never reaches the next whole number. */
    Local divideInts(Primitive primitive, Local a, Local b) {
        Local ratio = vectors.lanewise("DIV", vectors.cast(a, MachineType.DOUBLE), vectors.cast(b, MachineType.DOUBLE));
        Local result = convert(ratio, MachineType.INT);
        if (primitive == Primitive.REMAINDER) {
            result = vectors.lanewise("SUB", a, vectors.lanewise("MUL", result, b));
        }
        return select(vectors.compare("EQ", b, number(MachineType.INT, 0)), b, result);
    }

    /**
     * Rounds down (-1) or up (1). Adding the least number that has no fraction bits rounds a magnitude to the nearest
     * whole; that is then corrected, and takes its sign by a product so that a negative zero survives.
     */
    Local round(Local value, int direction) {
        MachineType type = value.type();
        Local noFraction = number(type, type.isWide() ? 1L << 52 : 1L << 23);
        Local zero = number(type, 0);
        Local one = number(type, 1);
        Local magnitude = vectors.lanewise("ABS", value);
        Local nearest = vectors.lanewise("SUB", vectors.lanewise("ADD", magnitude, noFraction), noFraction);
        Local inward =
                select(vectors.compare("GT", nearest, magnitude), vectors.lanewise("SUB", nearest, one), nearest);
        Local signed =
                vectors.lanewise("MUL", inward, select(vectors.compare("LT", value, zero), number(type, -1), one));
        Local wrongSide = vectors.compare(direction < 0 ? "GT" : "LT", signed, value);
        Local rounded = select(wrongSide, vectors.lanewise(direction < 0 ? "SUB" : "ADD", signed, one), signed);
        Local hasFraction = logic(
                Primitive.AND, vectors.compare("LT", magnitude, noFraction), vectors.compare("GT", magnitude, zero));
        return select(hasFraction, rounded, value);
    }

    /**
     * The vector library follows C, for which 1 or -1 to a power that is not finite can be 1. In Java it is NaN. Its
     * code for AVX-512 also loses the sign of an odd power that underflows. Until it is hot it calls {@code Math.pow}, which
     * can give a sign to a power that is not odd.
     */
    Local power(Local base, Local exponent) {
        MachineType type = base.type();
        Local zeroOrNaN = vectors.lanewise("SUB", exponent, exponent);
        Local isUnit = vectors.compare("EQ", vectors.lanewise("ABS", base), number(type, 1));
        Local half = round(vectors.lanewise("DIV", exponent, number(type, 2)), -1);
        Local parity = vectors.lanewise("SUB", exponent, vectors.lanewise("ADD", half, half));
        Local unsure = vectors.lanewise("POW", base, exponent);
        Local magnitude = vectors.lanewise("ABS", unsure);
        Local odd = select(
                vectors.compare("LT", base, number(type, 0)),
                vectors.lanewise("MUL", magnitude, number(type, -1)),
                unsure);
        Local power = select(vectors.compare("EQ", parity, number(type, 1)), odd, magnitude);
        return select(isUnit, vectors.lanewise("ADD", power, zeroOrNaN), power);
    }

    /** Only AVX-512 has an instruction for this. */
    Local absoluteLong(Local value) {
        return vectors.lanewise("MAX", value, vectors.lanewise("SUB", number(MachineType.LONG, 0), value));
    }

    private Local number(MachineType type, long number) {
        return vectors.constant(type, number);
    }

    private static MachineType integerAsWideAs(MachineType type) {
        return type.isWide() ? MachineType.LONG : MachineType.INT;
    }
}
