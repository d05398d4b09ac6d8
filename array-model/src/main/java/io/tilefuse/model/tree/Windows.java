package io.tilefuse.model.tree;

import io.tilefuse.model.space.Interval;
import java.util.Optional;

/** Each offset with those just before it, so many in all. The first windows are short. */
public record Windows(long results, long length) implements Members {
    @Override
    public Optional<Interval> span(Interval some) {
        return Optional.of(new Interval(Math.max(0, some.lo() - length + 1), some.hi()));
    }
}
