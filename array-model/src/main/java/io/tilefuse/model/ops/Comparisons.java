package io.tilefuse.model.ops;

import static io.tilefuse.model.tree.Exprs.convert;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Primitive;
import java.util.List;

/** Compares numbers of any two types by their values. */
public final class Comparisons {
    private Comparisons() {}

    public static Expr less(Expr a, Expr b) {
        return compare(Primitive.LESS, a, b);
    }

    public static Expr lessOrEqual(Expr a, Expr b) {
        return compare(Primitive.LESS_EQUAL, a, b);
    }

    /** Equality as rasql has it, under which NaN equals NaN. */
    public static Expr same(Expr a, Expr b) {
        return Exprs.or(compare(Primitive.EQUAL, a, b), Exprs.and(Exprs.isNan(a), Exprs.isNan(b)));
    }

    private static Expr compare(Primitive comparison, Expr a, Expr b) {
        Atom type = Typing.common(List.of(a.type(), b.type(), Atom.CHAR));
        if (a.type() == b.type() && a.type() != Atom.BOOL) {
            return Exprs.apply(comparison, a, b);
        }
        if (!type.isFloating() || a.type().isFloating() || b.type().isFloating()) {
            Expr rounded = Exprs.apply(comparison, convert(a, type), convert(b, type));
            return roundingMayTie(a, b)
                    ? Exprs.select(Exprs.equal(convert(a, type), convert(b, type)), tie(comparison, a, b), rounded)
                    : rounded;
        }
        // A uint64 and a signed integer: a negative one decides at once, and any other is a uint64 too.
        Expr unsigned = Exprs.apply(comparison, convert(a, Atom.UINT64), convert(b, Atom.UINT64));
        Expr negative = Exprs.or(ArithmeticFormulas.isNegative(a), ArithmeticFormulas.isNegative(b));
        return comparison != Primitive.EQUAL && a.type().isSigned()
                ? Exprs.or(negative, unsigned)
                : Exprs.and(Exprs.not(negative), unsigned);
    }

    /** Rounding a 64-bit integer to a double keeps every order but can make a tie, and that only from 2^53 on. */
    private static boolean roundingMayTie(Expr a, Expr b) {
        return (ArithmeticFormulas.is64Bits(a.type()) || ArithmeticFormulas.is64Bits(b.type()))
                && (a.type().isFloating() || b.type().isFloating())
                && !isSmall(a)
                && !isSmall(b);
    }

    private static boolean isSmall(Expr value) {
        return value instanceof Constant known && Math.abs(known.toDouble()) < 0x1p53;
    }

    /** In a tie the floating side is a value of the other's type, or else the power of two just past the greatest. */
    private static Expr tie(Primitive comparison, Expr a, Expr b) {
        boolean integerFirst = b.type().isFloating();
        Atom type = (integerFirst ? a : b).type();
        Expr real = convert(integerFirst ? b : a, Atom.DOUBLE);
        return Exprs.select(
                Exprs.less(real, Constant.of(Atom.DOUBLE, type.toDouble(type.greatest()))),
                Exprs.apply(comparison, convert(a, type), convert(b, type)),
                integerFirst && comparison != Primitive.EQUAL ? Constant.TRUE : Constant.FALSE);
    }
}
