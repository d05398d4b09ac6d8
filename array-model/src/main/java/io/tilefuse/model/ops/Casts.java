package io.tilefuse.model.ops;

import static io.tilefuse.model.tree.Exprs.convert;
import static io.tilefuse.model.tree.Exprs.select;

import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Checked;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;

/** The language's conversions between number types. */
public final class Casts {
    private Casts() {}

    /** A cast as a query writes it: it truncates toward zero and saturates, and NaN becomes the least integer. */
    public static Expr cast(Expr value, Atom type) {
        Atom from = value.type();
        if (type == Atom.BOOL) {
            return Exprs.not(Exprs.isZero(value));
        }
        if (type.isFloating() || type.holds(from)) {
            return convert(value, type);
        }
        Constant least = new Constant(type, type.least());
        Constant greatest = new Constant(type, type.greatest());
        if (from.isFloating()) {
            Expr tooLarge = Exprs.lessOrEqual(Constant.of(from, greatest.toDouble() + 1), value);
            Expr largeEnough = Exprs.less(Constant.of(from, least.toDouble()), value);
            return select(tooLarge, greatest, select(largeEnough, convert(value, type), least));
        }
        Expr clamped = value;
        if (from.least() < type.least()) {
            clamped = Exprs.max(clamped, new Constant(from, type.least()));
        }
        if (Long.compareUnsigned(from.greatest(), type.greatest()) > 0) {
            clamped = Exprs.min(clamped, new Constant(from, type.greatest()));
        }
        return convert(clamped, type);
    }

    /** An integer in a narrower type, which is the given error where it does not fit. */
    public static Expr narrow(Expr value, Atom type, RasqlException error) {
        Expr narrowed = cast(value, type);
        return Checked.of(Exprs.not(Comparisons.same(narrowed, value)), error, narrowed);
    }
}
