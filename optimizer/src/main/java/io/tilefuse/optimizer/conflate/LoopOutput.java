package io.tilefuse.optimizer.conflate;

import io.tilefuse.model.plan.Grouping;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Blend;
import io.tilefuse.model.tree.Combiner;
import io.tilefuse.model.tree.Condense;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Groups;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Marray;
import io.tilefuse.model.tree.Members;
import io.tilefuse.model.tree.OrderStatistic;
import io.tilefuse.model.tree.Source;
import io.tilefuse.model.tree.StatePart;
import io.tilefuse.model.tree.Tally;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One output of a loop nest, as {@link Lifting} leaves it.
 *
 * @param values one, unless they are the numbers of a monoid's state
 * @param combiner how values that share a place are combined, unless each has its own
 * @param key the group of each value, if it is sent to one
 */
record LoopOutput(Loops loops, List<Expr> values, Optional<Combiner> combiner, Optional<Expr> key) {
    /** What a loop nest does with its values. */
    enum Job {
        STORE,
        REDUCE,
        SCATTER,
        RANK,
        SCAN,
        REMAP
    }

    /**
     * The loops of a piece, the kept ones first, and the domain of what they make.
     *
     * @param members those of the first loop that is not kept, for each place along {@code resultAxis}
     */
    record Loops(Job job, List<Index> axes, Domain result, Optional<Members> members, int resultAxis) {
        Optional<Grouping> grouping() {
            return members.map(groups -> new Grouping((Groups) groups, resultAxis, result.dimension()));
        }
    }

    static LoopOutput stored(List<Index> axes, Expr value) {
        Loops loops = new Loops(Job.STORE, axes, Index.space(axes), Optional.empty(), -1);
        return new LoopOutput(loops, List.of(value), Optional.empty(), Optional.empty());
    }

    /** The piece that computes a closed source. */
    static LoopOutput of(Source source) {
        if (source instanceof Tally tally) {
            Loops loops = new Loops(Job.SCATTER, tally.over(), tally.domain(), Optional.empty(), -1);
            return new LoopOutput(
                    loops, List.of(tally.value()), Optional.of(tally.reducer()), Optional.of(tally.key()));
        }
        Marray array = (Marray) source;
        if (array.body() instanceof Condense condense) {
            List<Index> axes = Stream.concat(array.axes().stream(), condense.over().stream())
                    .toList();
            int resultAxis = condense.members().isPresent()
                    ? axes.indexOf((Index) condense.place().get(0))
                    : -1;
            Loops loops = new Loops(jobOf(condense.combiner()), axes, array.domain(), condense.members(), resultAxis);
            return new LoopOutput(loops, condense.values(), Optional.of(condense.combiner()), Optional.empty());
        }
        return stored(array.axes(), array.body());
    }

    private static Job jobOf(Combiner combiner) {
        if (combiner instanceof StatePart) {
            return Job.SCAN;
        }
        if (combiner instanceof Blend) {
            return Job.REMAP;
        }
        return combiner instanceof OrderStatistic ? Job.RANK : Job.REDUCE;
    }

    Expr value() {
        return values.get(0);
    }

    List<Expr> trees() {
        return Stream.concat(values.stream(), key.stream()).toList();
    }
}
