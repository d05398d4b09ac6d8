package io.tilefuse.engine.run;

import io.tilefuse.engine.reuse.Recall;
import io.tilefuse.engine.reuse.Recalls;
import io.tilefuse.engine.reuse.ResultCache;
import io.tilefuse.engine.reuse.Shape;
import io.tilefuse.engine.task.LoopOrder;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.engine.task.ShortCuts;
import io.tilefuse.engine.task.StageRunner;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Grouping;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Reducer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** Decides which stages of one run go through the cache of results, and in what pieces. */
final class Reuse {
    /** Groups in more runs than this are kept only as finished results. */
    private static final int MOST_RUNS = 1024;

    private final Plan plan;
    private final List<Stage> stages;
    private final Effort effort;
    private final Recalls recalls;
    private final Resources resources;
    private final Map<Stage, Recall> begun = new HashMap<>();

    private Reuse(Plan plan, List<Stage> stages, Effort effort, Recalls recalls, Resources resources) {
        this.plan = plan;
        this.stages = stages;
        this.effort = effort;
        this.recalls = recalls;
        this.resources = resources;
    }

    /** Empty if there is no cache, or if all of the plan is cheaper to redo. */
    static Optional<Reuse> of(Plan plan, List<Stage> stages, Demand demand, Resources resources) {
        return resources
                .results()
                .flatMap(cache -> Optional.of(new Effort(plan, stages, demand::of, cache))
                        .filter(Effort::keepsAny)
                        .map(effort -> new Reuse(
                                plan, stages, effort, new Recalls(cache, stages, resources.engine()), resources)));
    }

    /** Looks up a region of a stage, and gives the boxes of its space that are left to compute. */
    List<Domain> missing(Stage stage, Domain region) {
        Domain space = stage.spaceOf(region);
        Optional<Recall> recall = effort.perPoint(stage).flatMap(perPoint -> begin(stage, region, perPoint));
        if (recall.isEmpty()) {
            return List.of(space);
        }
        begun.put(stage, recall.get());
        List<Domain> missing = recall.get().known().missing();
        return recall.get().shape().isPartial()
                ? missing
                : missing.stream().map(stage::spaceOf).toList();
    }

    private Optional<Recall> begin(Stage stage, Domain region, double perPoint) {
        Domain space = stage.spaceOf(region);
        double cost = perPoint * (double) stage.points(space);
        int cellBytes = Effort.cellBytes(plan, stage);
        Optional<Fragment> inParts = stage.asFragment().filter(fragment -> condensesInParts(fragment, space, perPoint));
        if (inParts.isPresent()) {
            Fragment fragment = inParts.get();
            List<Domain> wanted = stage.grouping().map(by -> by.visited(space)).orElse(List.of(space));
            return recalls.begin(
                    stage, Shape.partial(fragment, isStepwise(fragment, perPoint)), wanted, cost, cellBytes);
        }
        return recalls.begin(stage, Shape.whole(stage), List.of(region), cost, cellBytes);
    }

    /** A condenser that gains much from knowing its state so far, or from skipping empty space, is best left whole. */
    private static boolean condensesInParts(Fragment fragment, Domain space, double perPoint) {
        if (!fragment.condenses() || new ShortCuts(fragment).exist()) {
            return false;
        }
        if (fragment.grouping().isPresent()) {
            Grouping by = fragment.grouping().get();
            AtomicLong runs = new AtomicLong();
            by.groups()
                    .forEachRun(
                            space.interval(by.memberAxis()),
                            space.interval(by.groupAxis()),
                            (group, lo, hi) -> runs.incrementAndGet());
            return runs.get() > 0
                    && runs.get() <= MOST_RUNS
                    && perPoint * (double) fragment.points(space) >= ResultCache.HANDLING * (double) runs.get();
        }
        return fragment.domain().dimension() > 0
                || perPoint >= Effort.COSTLY_POINT
                || fragment.program().sinks().stream()
                        .anyMatch(sink -> sink.reduction().equals(Optional.of(Reducer.SUM)));
    }

    /** A cheap scalar is not, since a tile's summaries can often settle all its steps at once. */
    private static boolean isStepwise(Fragment fragment, double perPoint) {
        List<Integer> loops = LoopOrder.of(fragment).axes();
        return fragment.domain().dimension() == 0
                && loops.get(loops.size() - 1) != 0
                && perPoint >= Effort.COSTLY_POINT
                && perPoint * (double) fragment.space().with(0, 0, 0).cells() >= ResultCache.HANDLING;
    }

    /** The memory of the pieces that the run holds. */
    double bytes() {
        return begun.values().stream().mapToDouble(Recall::heldBytes).sum();
    }

    StageRunner around(Stage stage, StageRunner runner) {
        Recall recall = begun.get(stage);
        return recall == null
                ? runner
                : new ReusingRunner(
                        stage, runner, recall, new Footprints(stages.subList(0, stages.indexOf(stage) + 1)), resources);
    }
}
