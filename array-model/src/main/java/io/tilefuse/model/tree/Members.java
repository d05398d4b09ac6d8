package io.tilefuse.model.tree;

import io.tilefuse.model.space.Interval;
import java.io.Serializable;
import java.util.Optional;

/** Which offsets along an axis go into each of several results. */
public sealed interface Members extends Serializable permits Groups, Windows, Prefixes {
    /** How many results there are. */
    long results();

    /** The offsets from the first member of some results to the last, if they have any. */
    Optional<Interval> span(Interval results);

    /** Whether each offset has a result of its own, whose last member it is. */
    default boolean slide() {
        return !(this instanceof Groups);
    }
}
