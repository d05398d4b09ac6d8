package io.tilefuse.binder.cell;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Reducer;
import java.util.Optional;

/** The condensers of one band whose cells each count as often as a weight says. A cell that does not count has no weight. */
final class WeightedStatistics {
    private static final Constant ZERO = Constant.zero(Atom.DOUBLE);

    private final CondensedPoints points;
    private final Expr counts;
    private final Expr value;
    private final Expr weight;

    WeightedStatistics(CondensedPoints points, Expr counts, Expr value, Expr weight) {
        this.points = points;
        this.counts = counts;
        this.value = Exprs.convert(value, Atom.DOUBLE);
        this.weight = weight;
    }

    /** Absent where the result is the same for all weights but 0. */
    Optional<Expr> of(Condenser condenser) {
        return Optional.ofNullable(
                switch (condenser) {
                    case SUM, COUNT -> weighted(value);
                    case MEAN -> mean();
                    case VARIANCE -> variance(false);
                    case SAMPLE_VARIANCE -> variance(true);
                    case DEVIATION -> Exprs.apply(Primitive.SQRT, variance(false));
                    case SAMPLE_DEVIATION -> Exprs.apply(Primitive.SQRT, variance(true));
                    default -> null;
                });
    }

    private Expr mean() {
        return Exprs.divide(weighted(value), sum(weight));
    }

    /** A sample's is unbiased for weights that say how reliable a cell is, so that their scale makes no difference. */
    private Expr variance(boolean ofSample) {
        Expr distance = Exprs.subtract(value, mean());
        Expr total = sum(weight);
        return Exprs.divide(
                points.slide()
                        ? Moments.of(points, counts, Optional.of(weight), value, value)
                                .spreadOfX()
                        : weighted(Exprs.multiply(distance, distance)),
                ofSample ? Exprs.subtract(total, Exprs.divide(weighted(weight), total)) : total);
    }

    private Expr weighted(Expr term) {
        return sum(Exprs.multiply(term, weight));
    }

    private Expr sum(Expr term) {
        return points.condense(Reducer.SUM, Exprs.select(counts, term, ZERO));
    }
}
