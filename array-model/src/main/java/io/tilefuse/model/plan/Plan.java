package io.tilefuse.model.plan;

import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.CellType;
import io.tilefuse.model.space.Domain;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How to compute one array or scalar.
 *
 * <p>The root's outputs are the channels of the cell type; then a mask of present cells for each channel listed in
 * {@code masked}; then, if there are any {@code faults}, a channel that is 0 for a sound cell and {@code n + 1} for one
 * that ran into fault {@code n}.
 *
 * @param domain where the result lies; the root's own domain has the same extents and starts at zero
 */
public record Plan(CellType cellType, Domain domain, Fragment root, List<Integer> masked, List<RasqlException> faults) {
    /** Every stage, each after those that it reads. The root is the last. */
    public List<Stage> stages() {
        Set<Stage> ordered = new LinkedHashSet<>();
        Deque<Stage> path = new ArrayDeque<>(List.of(root));
        while (!path.isEmpty()) {
            Optional<Stage> waiting = read(path.element())
                    .filter(stage -> !ordered.contains(stage))
                    .findFirst();
            if (waiting.isPresent()) {
                path.push(waiting.get());
            } else {
                ordered.add(path.pop());
            }
        }
        return List.copyOf(ordered);
    }

    /** The stages whose outputs a stage reads. One may come several times. */
    public static Stream<Stage> read(Stage reader) {
        return reader.supplies().stream()
                .flatMap(supply -> supply instanceof Supply.Output output ? Stream.of(output.stage()) : Stream.empty());
    }
}
