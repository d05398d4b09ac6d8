package io.tilefuse.model.plan;

import io.tilefuse.model.tree.Reducer;
import java.io.Serializable;
import java.util.Optional;

/** Where a {@link Program} puts one of its values. The output array has that value's type. */
public sealed interface Sink extends Serializable {
    /** The step whose value goes here. */
    int value();

    /** How values that share a place are combined, unless each has its own. */
    default Optional<Reducer> reduction() {
        if (this instanceof Scatter scatter) {
            return Optional.of(scatter.reducer());
        }
        return this instanceof Reduce reduce ? Optional.of(reduce.reducer()) : Optional.empty();
    }

    /** Writes the value to the cell's own place in the output. */
    record Store(int value) implements Sink {}

    /** Combines the value with what the output holds. Many cells may share a place. */
    record Reduce(int value, Reducer reducer) implements Sink {}

    /**
     * As {@link Reduce}, at the cell's place plus the value of the step {@code key}: a {@code long} that always lands
     * within the output.
     */
    record Scatter(int value, Reducer reducer, int key) implements Sink {}
}
