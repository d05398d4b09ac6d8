package io.tilefuse.engine.run;

import io.tilefuse.api.type.Atom;
import io.tilefuse.engine.task.Pruning;
import io.tilefuse.engine.task.ValueRange;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.plan.Access;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Gather;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.plan.Supply;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.TileRef;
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
            for (Access input : stages.get(n).inputs()) {
                space.intersection(input.needed()).ifPresent(part -> note.accept(input.supply(), input.image(part)));
            }
            if (stages.get(n) instanceof Gather gather) {
                Domain reach = reach(gather, space);
                gather.sources().forEach(source -> note.accept(source, reach));
            }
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

    /** A coordinate that is computed from the position alone, as a frame's or a scale's is, has tighter bounds in a box. */
    private static Domain reach(Gather gather, Domain box) {
        long[] lo = new long[gather.ranges().size()];
        long[] hi = new long[lo.length];
        for (int axis = 0; axis < lo.length; axis++) {
            Access coordinate = gather.inputs().get(axis);
            ValueRange bounds = coordinate.supply() instanceof Supply.Output output
                            && output.stage() instanceof Fragment fragment
                            && fragment.inputs().isEmpty()
                            && !fragment.condenses()
                    ? new Pruning(fragment, fragment.arguments(), List.of(), new TileRef[0], coordinate.image(box))
                            .output(output.channel())
                    : ValueRange.of(Atom.INT64);
            lo[axis] = inRange(Math.max(gather.ranges().get(axis).lo(), (long) bounds.lo()));
            hi[axis] = inRange(Math.min(gather.ranges().get(axis).hi(), (long) bounds.hi()));
        }
        return Domain.of(lo, hi);
    }

    private static long inRange(long coordinate) {
        return Math.max(-Domain.MOST_COORDINATE, Math.min(Domain.MOST_COORDINATE, coordinate));
    }
}
