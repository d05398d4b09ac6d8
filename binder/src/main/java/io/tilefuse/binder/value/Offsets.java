package io.tilefuse.binder.value;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;

/** Arithmetic on {@code int64} coordinates, which gives a {@link Constant} wherever both sides are one. */
public final class Offsets {
    private Offsets() {}

    public static Expr plus(Expr a, long b) {
        if (a instanceof Constant known) {
            return checked(known.bits() + b);
        }
        return b == 0 ? a : Exprs.add(a, Constant.index(b));
    }

    public static Expr plus(Expr a, Expr b) {
        if (b instanceof Constant known) {
            return plus(a, known.bits());
        }
        return a instanceof Constant known ? plus(b, known.bits()) : Exprs.add(a, b);
    }

    public static Expr minus(Expr a, Expr b) {
        return b instanceof Constant known ? plus(a, -known.bits()) : Exprs.subtract(a, b);
    }

    /** The coordinate, if a domain may have it. */
    public static Constant checked(long coordinate) {
        if (coordinate < -Domain.MOST_COORDINATE || coordinate > Domain.MOST_COORDINATE) {
            throw ErrorCode.LIMIT_EXCEEDED.error("coordinates must lie within 2^60 of zero");
        }
        return Constant.index(coordinate);
    }

    /** The number that a bound is. The binder has already computed every bound that depends on no iterator. */
    public static long known(Expr bound) {
        if (bound instanceof Constant constant) {
            return constant.bits();
        }
        throw new NeedsConstants(bound.free());
    }
}
