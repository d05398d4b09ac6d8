package io.tilefuse.engine.run;

import io.tilefuse.engine.task.ReadRegion;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.plan.Supply;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Finds the regions of sources that a box of one stage may depend on, through all the stages that feed it. */
final class Footprints {
    private final List<Stage> stages;

    /** The stage is the last, and each comes after those that it reads. */
    Footprints(List<Stage> stages) {
        this.stages = stages;
    }

    /** The regions are not cut to the arrays' domains: that a cell is absent is something read, too. */
    Map<ArraySource, List<Domain>> of(Domain box) {
        Map<ArraySource, List<Domain>> stored = new HashMap<>();
        Map<Stage, Domain> spaces = new HashMap<>(Map.of(stages.get(stages.size() - 1), box));
        BiConsumer<Supply, Domain> note = (supply, region) -> {
            if (supply instanceof Supply.Output output) {
                region.intersection(output.domain())
                        .ifPresent(part ->
                                spaces.merge(output.stage(), output.stage().spaceOf(part), Domain::hull));
            } else {
                supply.source()
                        .ifPresent(array -> join(stored.computeIfAbsent(array, first -> new ArrayList<>()), region));
            }
        };
        for (int n = stages.size() - 1; n >= 0; n--) {
            Domain space = spaces.get(stages.get(n));
            if (space == null) {
                continue;
            }
            ReadRegion.of(stages.get(n), space).forEach(read -> note.accept(read.supply(), read.region()));
        }
        return stored;
    }

    private static void join(List<Domain> regions, Domain region) {
        for (int n = 0; n < regions.size(); n++) {
            Domain both = regions.get(n).hull(region);
            if (both.cells() - regions.get(n).cells() <= region.cells()) {
                regions.set(n, both);
                return;
            }
        }
        regions.add(region);
    }
}
