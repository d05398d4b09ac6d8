package io.tilefuse.model.ops;

import static io.tilefuse.model.tree.Exprs.convert;

import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.type.Atom;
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
            return Exprs.apply(comparison, convert(a, type), convert(b, type));
        }
        // A uint64 and a signed integer: a negative one decides at once, and any other is a uint64 too.
        Expr unsigned = Exprs.apply(comparison, convert(a, Atom.UINT64), convert(b, Atom.UINT64));
        Expr negative = Exprs.or(Arithmetic.isNegative(a), Arithmetic.isNegative(b));
        return comparison != Primitive.EQUAL && a.type().isSigned()
                ? Exprs.or(negative, unsigned)
                : Exprs.and(Exprs.not(negative), unsigned);
    }
}
