package io.tilefuse.binder.cell;

import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Reducer;
import io.tilefuse.model.type.NullSet;
import java.util.List;
import java.util.Locale;

/** The condensers of two arrays, as in SQL: of the points that have both cells, and NaN where those settle nothing. */
public enum PairStatistic {
    CORR,
    COVAR_POP,
    COVAR_SAMP,
    REGR_SLOPE,
    REGR_INTERCEPT;

    /** Band by band. For a regression, the first is fitted to the second. */
    public Cell of(Aggregation aggregation, Cell first, Cell second) {
        Aggregation scan = aggregation.inScan();
        return Bandwise.map(toString(), List.of(first, second), pair -> {
            pair.forEach(band -> CellFunctions.atom(toString(), band));
            Expr both = Exprs.and(scan.has(pair.get(0)), scan.has(pair.get(1)));
            Moments moments = Moments.of(
                    scan.points(),
                    both,
                    scan.weight(),
                    pair.get(1).value(),
                    pair.get(0).value());
            Lane lane = pair.get(0).lane().with(value(moments, scan, both)).missingWhere(Constant.FALSE);
            return scan.finished(Cell.of(lane, NullSet.NONE), both);
        });
    }

    private Expr value(Moments moments, Aggregation scan, Expr both) {
        Constant one = Constant.of(Atom.DOUBLE, 1);
        Expr shared = moments.sharedSpread();
        Expr slope = Exprs.divide(shared, moments.spreadOfX());
        return switch (this) {
            case CORR -> {
                // From the two slopes, so that a straight line gives exactly 1 and no product overflows.
                Expr square = Exprs.multiply(slope, Exprs.divide(shared, moments.spreadOfY()));
                Expr size = Exprs.min(Exprs.apply(Primitive.SQRT, square), one);
                Constant zero = Constant.zero(Atom.DOUBLE);
                yield Exprs.select(Exprs.less(shared, zero), Exprs.subtract(zero, size), size);
            }
            case COVAR_POP -> Exprs.divide(shared, moments.count());
            case COVAR_SAMP -> {
                Expr lost = scan.weight()
                        .map(weight -> Exprs.select(both, Exprs.multiply(weight, weight), Constant.zero(Atom.DOUBLE)))
                        .map(square -> Exprs.divide(scan.points().condense(Reducer.SUM, square), moments.count()))
                        .orElse(one);
                yield Exprs.divide(shared, Exprs.subtract(moments.count(), lost));
            }
            case REGR_SLOPE -> slope;
            case REGR_INTERCEPT -> Exprs.subtract(moments.meanOfY(), Exprs.multiply(slope, moments.meanOfX()));
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
