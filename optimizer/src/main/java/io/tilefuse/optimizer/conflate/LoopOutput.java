package io.tilefuse.optimizer.conflate;

import io.tilefuse.model.plan.Grouping;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Combiner;
import io.tilefuse.model.tree.Condense;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Marray;
import io.tilefuse.model.tree.Quantile;
import io.tilefuse.model.tree.Source;
import io.tilefuse.model.tree.Tally;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One output of a loop nest, as {@link Lifting} leaves it.
 *
 * @param combiner how values that share a place are combined, unless each has its own
 * @param key the group of each value, if it is sent to one
 */
record LoopOutput(Loops loops, Expr value, Optional<Combiner> combiner, Optional<Expr> key) {
    /** The loops of a piece, the kept ones first, and the domain and kind of what they make. */
    record Loops(List<Index> axes, Domain result, Optional<Grouping> grouping, boolean reduces, boolean scatters) {}

    static LoopOutput stored(List<Index> axes, Expr value) {
        Loops loops = new Loops(axes, Index.space(axes), Optional.empty(), false, false);
        return new LoopOutput(loops, value, Optional.empty(), Optional.empty());
    }

    /** The piece that computes a closed source. */
    static LoopOutput of(Source source) {
        if (source instanceof Tally tally) {
            Loops loops = new Loops(tally.over(), tally.domain(), Optional.empty(), true, true);
            return new LoopOutput(loops, tally.value(), Optional.of(tally.reducer()), Optional.of(tally.key()));
        }
        Marray array = (Marray) source;
        if (array.body() instanceof Condense condense) {
            List<Index> axes = Stream.concat(array.axes().stream(), condense.over().stream())
                    .toList();
            Optional<Grouping> grouping = condense.groups()
                    .map(groups -> new Grouping(
                            groups,
                            axes.indexOf((Index) condense.operands().get(1)),
                            array.axes().size()));
            Loops loops = new Loops(axes, array.domain(), grouping, true, false);
            return new LoopOutput(loops, condense.body(), Optional.of(condense.combiner()), Optional.empty());
        }
        return stored(array.axes(), array.body());
    }

    Optional<Quantile> quantile() {
        return combiner.filter(Quantile.class::isInstance).map(Quantile.class::cast);
    }

    List<Expr> trees() {
        return key.map(group -> List.of(value, group)).orElseGet(() -> List.of(value));
    }
}
