package io.tilefuse.model.plan;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.OrderStatistic;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds order statistics for each point of its first axes, among the values along the others. A fragment computes the values,
 * and this stage only compares them. It is no fragment itself, because no partial state of a fixed size will do.
 */
public final class Ranking implements Stage {
    private static final long serialVersionUID = 1;

    private final Domain space;
    private final Domain domain;
    private final @Nullable Grouping grouping;
    private final Access values;
    private final List<OrderStatistic> statistics;

    /** The values have the axes of the space, in any order, but for that of the groups. */
    public Ranking(
            Domain space, Domain domain, Optional<Grouping> grouping, Access values, List<OrderStatistic> statistics) {
        this.space = space;
        this.domain = domain;
        this.grouping = grouping.orElse(null);
        this.values = values;
        this.statistics = List.copyOf(statistics);
    }

    /** One for each output. */
    public List<OrderStatistic> statistics() {
        return statistics;
    }

    @Override
    public Domain space() {
        return space;
    }

    @Override
    public Domain domain() {
        return domain;
    }

    @Override
    public Optional<Grouping> grouping() {
        return Optional.ofNullable(grouping);
    }

    @Override
    public List<Atom> outputTypes() {
        return Collections.nCopies(statistics.size(), Atom.DOUBLE);
    }

    @Override
    public List<Access> inputs() {
        return List.of(values);
    }

    @Override
    public <R> R accept(StageVisitor<R> visitor) {
        return visitor.ranking(this);
    }
}
