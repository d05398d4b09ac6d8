package io.tilefuse.model.tree;

import io.tilefuse.model.space.Interval;
import java.util.Optional;

/** Each offset with all before it in its run of some groups. */
public record Prefixes(Groups runs) implements Members {
    @Override
    public long results() {
        return runs.length();
    }

    @Override
    public Optional<Interval> span(Interval some) {
        return Optional.of(new Interval(runs.runAround(some.lo()).lo(), some.hi()));
    }
}
