package io.tilefuse.binder.value;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.CellMethods;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/**
 * One channel of a cell.
 *
 * @param missing a bool that is true in a hole, where the value means nothing
 * @param band what the values stand for, as far as that is still known
 */
public record Lane(Expr value, Expr missing, Band band) {
    public Lane(Expr value, Expr missing) {
        this(value, missing, Band.UNKNOWN);
    }

    public static Lane of(Expr value) {
        return new Lane(value, Constant.FALSE);
    }

    public boolean mayBeMissing() {
        return !missing.equals(Constant.FALSE);
    }

    public Expr orElse(Expr substitute) {
        return Exprs.select(missing, substitute, value);
    }

    /** For a function that moves or checks cells, and changes none. */
    public Lane map(UnaryOperator<Expr> function) {
        return new Lane(function.apply(value), function.apply(missing), band);
    }

    /** A lane of values computed from these, which keeps their name but not their unit. */
    public Lane with(Expr otherValue) {
        return new Lane(otherValue, missing, new Band(band.name(), Map.of(), OptionalLong.empty()));
    }

    /** A lane of the same quantity: these values in another type, or their mean. */
    public Lane like(Expr otherValue) {
        if (otherValue.type() == Atom.BOOL && value.type() != Atom.BOOL) {
            return with(otherValue);
        }
        return otherValue.equals(value) ? this : new Lane(otherValue, missing, band.withoutNodata());
    }

    public Lane meaning(Band other) {
        return new Lane(value, missing, other);
    }

    public Lane missingWhere(Expr condition) {
        return new Lane(value, condition, band);
    }

    /** This lane with more holes. Whatever could fail in finding its own is not looked at in those. */
    public Lane alsoMissing(Expr condition) {
        return missingWhere(either(condition, missing));
    }

    /** This lane with a hole for each NaN. */
    Lane withoutNans() {
        return missingWhere(either(missing, Exprs.isNan(value)));
    }

    private static Expr either(Expr first, Expr second) {
        return second.canFail() ? Exprs.select(first, Constant.TRUE, second) : Exprs.or(first, second);
    }

    public static Lane select(Expr condition, Lane then, Lane otherwise) {
        return new Lane(
                Exprs.select(condition, then.value, otherwise.value),
                Exprs.select(condition, then.missing, otherwise.missing),
                sharedBand(then, otherwise));
    }

    /** A constant among the cells, such as a fill value, is taken to be in their unit. */
    public static Band sharedBand(Lane a, Lane b) {
        if (a.value instanceof Constant || b.value instanceof Constant) {
            Lane constant = b.value instanceof Constant ? b : a;
            Band band = (b.value instanceof Constant ? a : b).band;
            return constant.missing.equals(Constant.TRUE) ? band : band.withoutNodata();
        }
        if (a.band.equals(b.band)) {
            return a.band;
        }
        if (a.band.attributes().equals(b.band.attributes())) {
            return a.band.withoutNodata();
        }
        Band quantity = CellMethods.NONE.describe(a.band).withoutNodata();
        if (quantity.attributes().equals(CellMethods.NONE.describe(b.band).attributes())) {
            return quantity;
        }
        String units = a.band.text(Band.UNITS);
        boolean sameUnits = units.equals(b.band.text(Band.UNITS))
                && a.band.packing().isEmpty()
                && b.band.packing().isEmpty();
        return sameUnits ? Band.UNKNOWN.withText(Band.UNITS, units) : Band.UNKNOWN;
    }
}
