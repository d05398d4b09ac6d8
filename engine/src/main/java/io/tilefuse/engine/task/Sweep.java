package io.tilefuse.engine.task;

import io.tilefuse.model.plan.Access;
import io.tilefuse.model.plan.Linear;
import io.tilefuse.model.plan.Stage;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Says that a stage's outputs are cheap only when they are asked for in order along an axis, for the same other
 * coordinates each time.
 *
 * @param length after so many steps, the cost of starting in the middle no longer matters
 */
public record Sweep(int axis, long length) {
    /** The axis of a reader's space that moves a read forwards along an axis of its supply, if just one moves it at all. */
    public static OptionalInt axisOf(Stage reader, Access read, int supplyAxis) {
        Linear coordinate = read.coordinates().get(supplyAxis);
        int[] moving = IntStream.range(0, reader.space().dimension())
                .filter(axis -> coordinate.factor(axis) != 0)
                .toArray();
        return moving.length == 1 && coordinate.factor(moving[0]) > 0 ? OptionalInt.of(moving[0]) : OptionalInt.empty();
    }

    /** The sweep of a stage's space that one of its inputs asks for. */
    static Optional<Sweep> of(Stage reader, List<Feed> feeds, int input) {
        if (!(feeds.get(input).array() instanceof Pipelined computed)) {
            return Optional.empty();
        }
        return computed.sweep()
                .flatMap(own -> axisOf(reader, reader.inputs().get(input), own.axis()).stream()
                        .mapToObj(axis -> new Sweep(axis, own.length()))
                        .findFirst());
    }
}
