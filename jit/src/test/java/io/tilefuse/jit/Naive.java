package io.tilefuse.jit;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Primitive;
import java.math.BigDecimal;
import java.math.BigInteger;

/** The primitives by their definitions, on unbounded integers and on doubles. It shares no code with the engines. */
final class Naive {
    private Naive() {}

    static long apply(Primitive primitive, Atom result, Atom operand, long... bits) {
        long a = bits[0];
        long b = bits[bits.length - 1];
        if (primitive == Primitive.SELECT) {
            return a == 1 ? bits[1] : b;
        }
        if (primitive == Primitive.CONVERT) {
            return convert(a, operand, result);
        }
        return operand.isFloating()
                ? floating(primitive, result, Double.longBitsToDouble(a), Double.longBitsToDouble(b))
                : wrap(integer(primitive, whole(a, operand), whole(b, operand)), result);
    }

    private static long convert(long bits, Atom from, Atom to) {
        if (!from.isFloating()) {
            BigInteger value = whole(bits, from);
            return to.isFloating()
                    ? round(to == Atom.FLOAT ? value.floatValue() : value.doubleValue(), to)
                    : wrap(value, to);
        }
        double value = Double.longBitsToDouble(bits);
        if (to.isFloating()) {
            return round(value, to);
        }
        return Double.isFinite(value) ? wrap(new BigDecimal(value).toBigInteger(), to) : 0;
    }

    private static BigInteger integer(Primitive primitive, BigInteger a, BigInteger b) {
        return switch (primitive) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            case DIVIDE -> b.signum() == 0 ? b : a.divide(b);
            case REMAINDER -> b.signum() == 0 ? b : a.remainder(b);
            case MIN -> a.min(b);
            case MAX -> a.max(b);
            case ABS -> a.abs();
            case AND -> a.and(b);
            case OR -> a.or(b);
            case XOR -> a.xor(b);
            case NOT -> BigInteger.ONE.subtract(a);
            case SHIFT_RIGHT -> a.shiftRight(b.intValueExact());
            case LESS -> BigInteger.valueOf(a.compareTo(b) < 0 ? 1 : 0);
            case LESS_EQUAL -> BigInteger.valueOf(a.compareTo(b) <= 0 ? 1 : 0);
            case EQUAL -> BigInteger.valueOf(a.equals(b) ? 1 : 0);
            default -> throw new AssertionError(primitive);
        };
    }

    /** A double has over twice a float's digits, so rounding its exact operations again gives the float's result. */
    private static long floating(Primitive primitive, Atom type, double a, double b) {
        if (primitive.isComparison()) {
            return (a < b && primitive != Primitive.EQUAL) || (a == b && primitive != Primitive.LESS) ? 1 : 0;
        }
        double result = switch (primitive) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case REMAINDER -> a % b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case ABS -> Math.abs(a);
            case FLOOR -> Math.floor(a);
            case CEIL -> Math.ceil(a);
            case SQRT -> Math.sqrt(a);
            case EXP -> Math.exp(a);
            case LN -> Math.log(a);
            case LOG10 -> Math.log10(a);
            case SIN -> Math.sin(a);
            case COS -> Math.cos(a);
            case TAN -> Math.tan(a);
            case SINH -> Math.sinh(a);
            case COSH -> Math.cosh(a);
            case TANH -> Math.tanh(a);
            case ASIN -> Math.asin(a);
            case ACOS -> Math.acos(a);
            case ATAN -> Math.atan(a);
            case ATAN2 -> Math.atan2(a, b);
            case POW -> StrictMath.pow(a, b);
            default -> throw new AssertionError(primitive);
        };
        return round(result, type);
    }

    private static BigInteger whole(long bits, Atom type) {
        BigInteger signed = BigInteger.valueOf(bits);
        return type == Atom.UINT64 && bits < 0 ? signed.add(BigInteger.ONE.shiftLeft(64)) : signed;
    }

    static long wrap(BigInteger value, Atom type) {
        int spare = type == Atom.BOOL ? 63 : 64 - 8 * type.bytes();
        long top = value.longValue() << spare;
        return type.isSigned() ? top >> spare : top >>> spare;
    }

    static long round(double value, Atom type) {
        return Double.doubleToLongBits(type == Atom.FLOAT ? (float) value : value);
    }
}
