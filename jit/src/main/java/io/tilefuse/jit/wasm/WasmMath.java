package io.tilefuse.jit.wasm;

import static io.tilefuse.jit.ir.MachineType.DOUBLE;
import static io.tilefuse.jit.ir.MachineType.LONG;
import static io.tilefuse.model.tree.Primitive.ABS;
import static io.tilefuse.model.tree.Primitive.ADD;
import static io.tilefuse.model.tree.Primitive.AND;
import static io.tilefuse.model.tree.Primitive.DIVIDE;
import static io.tilefuse.model.tree.Primitive.EQUAL;
import static io.tilefuse.model.tree.Primitive.LESS;
import static io.tilefuse.model.tree.Primitive.MULTIPLY;
import static io.tilefuse.model.tree.Primitive.NOT;
import static io.tilefuse.model.tree.Primitive.SUBTRACT;
import static io.tilefuse.model.tree.Primitive.XOR;

import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.model.tree.Primitive;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The commonest transcendental functions on vectors, since a call to the host costs more than a whole vector of them.
 *
 * <p>Each reduces its argument to a small interval, and sums a Taylor series there. All work is on doubles, with an error of
 * about an ulp. A float gets fewer terms, and is still nearly always rounded correctly.
 */
final class WasmMath {
    /** Adding this rounds a small number to a whole one, which the sum has in its lowest bits. */
    private static final double ROUNDER = 0x1.8p52;

    private static final int FRACTION_BITS = 52;

    // Constants in parts. All but the last end in zeros, so that their products with small whole numbers are exact.
    private static final double[] LN_2 = {0x1.62e42feep-1, 0x1.a39ef35793c76p-33};
    private static final double[] HALF_PI = {0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};

    private final WasmFunction code;
    private final WasmPrimitives primitives;
    private final MachineType type;

    WasmMath(WasmFunction code, WasmPrimitives primitives, MachineType type) {
        this.code = code;
        this.primitives = primitives;
        this.type = type;
    }

    WasmValue apply(Primitive function, WasmValue... operands) {
        if (!hasSeries(function, type)) {
            return primitives.call(function, operands);
        }
        WasmValue x = primitives.convert(operands[0], DOUBLE);
        return switch (function) {
            case EXP -> primitives.convert(exp(x), type);
            case LN -> primitives.convert(ln(x), type);
            case LOG10 -> primitives.convert(times(ln(x), number(1 / Math.log(10))), type);
            case POW -> {
                WasmValue exponent = times(primitives.convert(operands[1], DOUBLE), ln(x));
                yield within(exponent, Double.POSITIVE_INFINITY, exp(exponent), function, operands);
            }
            default -> within(x, type.isWide() ? 0x1p10 : 0x1p20, sine(x, function), function, operands);
        };
    }

    private static boolean hasSeries(Primitive function, MachineType type) {
        return switch (function) {
            case EXP, LN, SIN, COS -> true;
            case LOG10, POW -> !type.isWide();
            default -> false;
        };
    }

    /** The series' result for the cells where a value is smaller than a limit, and the host's for any others. */
    private WasmValue within(WasmValue value, double limit, WasmValue sum, Primitive function, WasmValue... operands) {
        WasmValue result = primitives.convert(sum, type);
        WasmValue outside = of(NOT, of(LESS, of(ABS, value), number(limit)));
        code.get(outside.vector(0))
                .op(WasmOp.V128_ANY_TRUE)
                .when(() ->
                        code.assign(result, primitives.select(outside, primitives.call(function, operands), result)));
        return result;
    }

    /** With {@code x = k ln 2 + r}, it is {@code 2^k e^r}. The power comes in two halves, as it may be no double. */
    private WasmValue exp(WasmValue x) {
        WasmValue floored = primitives.select(of(LESS, x, number(-750)), number(-750), x);
        WasmValue bounded = primitives.select(of(LESS, number(750), x), number(750), floored);
        WasmValue k = whole(times(bounded, number(1 / Math.log(2))));
        WasmValue r = minus(minus(bounded, times(k, number(LN_2[0]))), times(k, number(LN_2[1])));
        WasmValue rest = times(times(r, r), series(r, 8, 12, n -> 1 / factorial(n + 2)));
        WasmValue half = whole(times(k, number(0.5)));
        return times(times(plus(number(1), plus(r, rest)), twoToThe(half)), twoToThe(minus(k, half)));
    }

    private WasmValue twoToThe(WasmValue k) {
        return shift(WasmOp.I64X2_SHL, plus(k, number(ROUNDER + Double.MAX_EXPONENT)), FRACTION_BITS);
    }

    /** With {@code x = 2^k (1 + f)} and {@code s = f / (2 + f)}, it is {@code k ln 2 + 2 artanh s}. */
    private WasmValue ln(WasmValue x) {
        WasmValue isTiny = of(LESS, x, number(Double.MIN_NORMAL));
        WasmValue normal = type.isWide() ? primitives.select(isTiny, times(x, number(0x1p60)), x) : x;
        long least = Double.doubleToLongBits(Math.sqrt(0.5));
        WasmValue moved = of(ADD, normal, bits(Double.doubleToLongBits(1) - least));
        WasmValue biased = of(XOR, shift(WasmOp.I64X2_SHR_U, moved, FRACTION_BITS), number(ROUNDER));
        WasmValue bias = number(ROUNDER + Double.MAX_EXPONENT);
        WasmValue k = minus(biased, type.isWide() ? primitives.select(isTiny, plus(bias, number(60)), bias) : bias);
        WasmValue f = minus(of(ADD, of(AND, moved, bits((1L << FRACTION_BITS) - 1)), bits(least)), number(1));
        WasmValue s = of(DIVIDE, f, plus(f, number(2)));
        WasmValue square = times(s, s);
        WasmValue rest = times(square, series(square, 7, 10, n -> 2.0 / (2 * n + 3)));
        // 2s is f - h + s h, which leaves the rounding of s only in small terms.
        WasmValue h = times(times(f, f), number(0.5));
        WasmValue small = plus(times(s, plus(h, rest)), times(k, number(LN_2[1])));
        WasmValue sum = plus(times(k, number(LN_2[0])), minus(f, minus(h, small)));
        WasmValue isUsual = of(AND, of(LESS, number(0), x), of(LESS, x, number(Double.POSITIVE_INFINITY)));
        WasmValue ofZero = number(Double.NEGATIVE_INFINITY);
        WasmValue unusual = primitives.select(of(EQUAL, x, number(0)), ofZero, x);
        return primitives.select(isUsual, sum, primitives.select(of(LESS, x, number(0)), number(Double.NaN), unusual));
    }

    /** With {@code x = k pi/2 + r}, the last two bits of k choose the sine or the cosine of r, and its sign. */
    private WasmValue sine(WasmValue x, Primitive function) {
        WasmValue k = whole(times(x, number(2 / Math.PI)));
        WasmValue first = minus(x, times(k, number(HALF_PI[0])));
        WasmValue step = times(k, number(HALF_PI[1]));
        WasmValue second = minus(first, step);
        WasmValue tail = minus(minus(minus(first, second), step), times(k, number(HALF_PI[2])));
        WasmValue r = plus(second, tail);
        WasmValue lost = plus(minus(second, r), tail);
        WasmValue square = times(r, r);
        WasmValue odd = series(square, 5, 8, n -> (n % 2 == 0 ? -1 : 1) / factorial(2 * n + 3));
        WasmValue even = series(square, 6, 8, n -> (n % 2 == 0 ? -1 : 1) / factorial(2 * n + 2));
        WasmValue sine = plus(r, plus(times(times(r, square), odd), lost));
        WasmValue cosine = plus(number(1), minus(times(square, even), times(r, lost)));
        WasmValue quarter = plus(k, number(ROUNDER + (function == Primitive.COS ? 1 : 0)));
        WasmValue size = primitives.select(of(EQUAL, of(AND, quarter, bits(1)), bits(0)), sine, cosine);
        WasmValue result = of(XOR, shift(WasmOp.I64X2_SHL, of(AND, quarter, bits(2)), Long.SIZE - 2), size);
        return function == Primitive.SIN ? primitives.select(of(EQUAL, x, number(0)), x, result) : result;
    }

    /** The sum of the first terms of a power series, of which a float needs fewer than a double. */
    private WasmValue series(WasmValue x, int forFloats, int forDoubles, IntToDoubleFunction coefficient) {
        int last = (type.isWide() ? forDoubles : forFloats) - 1;
        WasmValue sum = number(coefficient.applyAsDouble(last));
        for (int n = last - 1; n >= 0; n--) {
            sum = plus(times(sum, x), number(coefficient.applyAsDouble(n)));
        }
        return sum;
    }

    private static double factorial(int n) {
        return IntStream.rangeClosed(1, n).asDoubleStream().reduce(1, (a, b) -> a * b);
    }

    private WasmValue whole(WasmValue x) {
        return minus(plus(x, number(ROUNDER)), number(ROUNDER));
    }

    private WasmValue shift(WasmOp op, WasmValue x, int count) {
        return code.value(DOUBLE, part -> code.get(x.vector(part)).number(count).op(op));
    }

    private WasmValue number(double number) {
        return primitives.constant(DOUBLE, Double.doubleToLongBits(number));
    }

    private WasmValue bits(long bits) {
        return primitives.constant(LONG, bits);
    }

    private WasmValue plus(WasmValue a, WasmValue b) {
        return of(ADD, a, b);
    }

    private WasmValue minus(WasmValue a, WasmValue b) {
        return of(SUBTRACT, a, b);
    }

    private WasmValue times(WasmValue a, WasmValue b) {
        return of(MULTIPLY, a, b);
    }

    /** A vector's bits have no type, so the last operand's says whether they are taken as doubles or as longs. */
    private WasmValue of(Primitive primitive, WasmValue... operands) {
        return primitives.apply(primitive, operands);
    }
}
