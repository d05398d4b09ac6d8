package io.tilefuse.optimizer.rewrite;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tree.Condense;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Reducer;
import io.tilefuse.optimizer.analysis.Costs;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Spells out a condenser of a few points inside another loop, such as a stencil's. It then fuses with the work around
 * it, its weights become constants, and its sum stays in a register.
 */
final class UnrollSmallCondensers implements Rule {
    private static final int MOST_POINTS = 49;
    private static final int MOST_COST = 1000;

    private final Substitution substitution;
    private final Costs costs = new Costs();

    UnrollSmallCondensers(Substitution substitution) {
        this.substitution = substitution;
    }

    @Override
    public Optional<Expr> apply(Expr expr) {
        if (!(expr instanceof Condense condense) || !condense.isPlain()) {
            return Optional.empty();
        }
        Domain space = Index.space(condense.over());
        boolean small = space.cells() <= MOST_POINTS && !condense.free().isEmpty() && costs.of(condense) <= MOST_COST;
        if (!small && space.cells() > 1) {
            return Optional.empty();
        }
        Reducer reducer = condense.reducer();
        // A floating sum starts from zero as the loop does, so that a sum of negative zeros has the loop's sign.
        Expr result = reducer == Reducer.SUM && expr.type().isFloating() ? Constant.zero(expr.type()) : null;
        for (Domain point : Grid.slabs(space, 1).cut(space)) {
            List<Constant> offsets =
                    Arrays.stream(point.origin()).mapToObj(Constant::index).toList();
            Expr term = substitution.apply(condense.body(), condense.over(), offsets);
            result = result == null ? term : Exprs.apply(reducer.step(), result, term);
        }
        return Optional.ofNullable(result);
    }
}
