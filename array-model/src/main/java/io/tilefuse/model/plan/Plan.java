package io.tilefuse.model.plan;

import io.tilefuse.model.CellType;
import io.tilefuse.model.Domain;
import io.tilefuse.model.RasqlException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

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
        collect(root, ordered);
        return List.copyOf(ordered);
    }

    private static void collect(Stage stage, Set<Stage> ordered) {
        List<Supply> supplies = new ArrayList<>();
        stage.inputs().forEach(input -> supplies.add(input.supply()));
        if (stage instanceof Gather gather) {
            supplies.addAll(gather.sources());
        }
        for (Supply supply : supplies) {
            if (supply instanceof Supply.Output output && !ordered.contains(output.stage())) {
                collect(output.stage(), ordered);
            }
        }
        ordered.add(stage);
    }
}
