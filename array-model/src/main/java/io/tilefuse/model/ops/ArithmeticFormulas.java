package io.tilefuse.model.ops;

import static io.tilefuse.model.tree.Exprs.convert;
import static io.tilefuse.model.tree.Exprs.select;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Checked;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Operands;
import io.tilefuse.model.tree.Primitive;

/** The formulas of arithmetic that take more than one primitive. */
public final class ArithmeticFormulas {
    private ArithmeticFormulas() {}

    /** A primitive on operands converted to one type. */
    static Expr in(Atom type, Primitive primitive, Expr[] operands) {
        return Exprs.apply(primitive, type, Operands.of(operands).map(operand -> convert(operand, type)));
    }

    /** Addition, subtraction or multiplication: it wraps at 32 bits, and at 64 bits overflow is an error. */
    static Formula exact(Primitive primitive) {
        return (type, x) -> {
            Expr value = in(type, primitive, x);
            return is64Bits(type) ? unlessOverflowed(value, in(Atom.DOUBLE, primitive, x), overflow(type)) : value;
        };
    }

    /**
     * Checks a wrapping integer computation against the same one done in doubles. A wrapped result is off by a multiple
     * of 2^64, far more than the doubles' rounding can explain; so one test serves sums and products, signed or not.
     */
    public static Expr unlessOverflowed(Expr wrapped, Expr estimate, RasqlException error) {
        Expr gap = Exprs.apply(Primitive.ABS, Exprs.subtract(estimate, convert(wrapped, Atom.DOUBLE)));
        return Checked.of(Exprs.less(Constant.of(Atom.DOUBLE, 0x1p62), gap), error, wrapped);
    }

    /** The quotient or the remainder. An integer divisor of zero is an error. */
    static Formula division(Primitive primitive) {
        return (type, x) -> {
            if (type.isFloating()) {
                return in(type, primitive, x);
            }
            Expr value;
            if (is64Bits(type)) {
                value = divisionBySign(type, primitive, x[0], x[1]);
            } else {
                // A ulong beside a signed operand keeps its value only in 64 bits.
                boolean fits = type.holds(x[0].type()) && type.holds(x[1].type());
                value = convert(in(fits ? type : Atom.INT64, primitive, x), type);
            }
            RasqlException error = ErrorCode.DIVISION_BY_ZERO
                    .error("division by zero")
                    .advise("Guard it, as in case when b = 0 then 0 else div(a, b) end, or divide with /.");
            return Checked.of(Exprs.isZero(x[1]), error, value);
        };
    }

    /** No type holds both an int64 and a uint64, so this divides their magnitudes and then puts the sign back. */
    private static Expr divisionBySign(Atom type, Primitive primitive, Expr a, Expr b) {
        Expr size = Exprs.apply(primitive, magnitude(a), magnitude(b));
        if (!type.isSigned()) {
            return size;
        }
        Expr negative = primitive == Primitive.DIVIDE
                ? Exprs.apply(Primitive.XOR, isNegative(a), isNegative(b))
                : isNegative(a);
        Expr sign = select(negative, Constant.of(Atom.LONG, -1), Constant.of(Atom.LONG, 1));
        return exact(Primitive.MULTIPLY).build(type, new Expr[] {size, sign});
    }

    private static Expr magnitude(Expr value) {
        return convert(
                value.type().isSigned() ? Exprs.apply(Primitive.ABS, convert(value, Atom.INT64)) : value, Atom.UINT64);
    }

    static Expr isNegative(Expr value) {
        return value.type().isSigned() ? Exprs.less(value, Constant.zero(value.type())) : Constant.FALSE;
    }

    /** Saturates for octet and short, wraps for long, and is an error for the least int64. */
    static Expr abs(Expr value) {
        Atom type = value.type();
        if (!type.isSigned()) {
            return value;
        }
        if (type.bytes() < Integer.BYTES) {
            return Casts.cast(Exprs.apply(Primitive.ABS, convert(value, Atom.LONG)), type);
        }
        Expr size = Exprs.apply(Primitive.ABS, value);
        return type == Atom.INT64 ? Checked.of(isNegative(size), overflow(type), size) : size;
    }

    /** Half away from zero. Adding one half and flooring would be wrong just below a half, and for large odd values. */
    static Expr round(Expr value) {
        Atom type = value.type();
        Expr size = Exprs.apply(Primitive.ABS, value);
        Expr whole = Exprs.apply(Primitive.FLOOR, size);
        Expr up = Exprs.lessOrEqual(Constant.of(type, 0.5), Exprs.subtract(size, whole));
        Expr rounded = select(up, Exprs.add(whole, Constant.of(type, 1)), whole);
        Expr signed = select(isNegative(value), Exprs.multiply(rounded, Constant.of(type, -1)), rounded);
        return select(Exprs.isZero(value), value, signed);
    }

    /** A bit of the two's complement, which goes on to the left for ever. There is none below position 0. */
    static Expr bit(Expr value, Expr position) {
        Atom type = Atom.LONG.holds(value.type()) ? Atom.LONG : Atom.INT64;
        Expr place = Casts.cast(position, type);
        Constant top = Constant.of(type, type.bytes() * Byte.SIZE - 1);
        Expr count = Exprs.max(Constant.zero(type), Exprs.min(place, top));
        Expr shifted = Exprs.apply(Primitive.SHIFT_RIGHT, convert(value, type), count);
        Expr exists = Exprs.lessOrEqual(Constant.zero(type), place);
        if (value.type() == Atom.UINT64) {
            exists = Exprs.and(exists, Exprs.lessOrEqual(place, top));
        }
        return Exprs.and(exists, Exprs.not(Exprs.isZero(Exprs.and(shifted, Constant.of(type, 1)))));
    }

    public static boolean is64Bits(Atom type) {
        return type == Atom.INT64 || type == Atom.UINT64;
    }

    private static RasqlException overflow(Atom type) {
        return ErrorCode.OVERFLOW.error("the result does not fit %s", type).advise("Cast an operand to double.");
    }
}
