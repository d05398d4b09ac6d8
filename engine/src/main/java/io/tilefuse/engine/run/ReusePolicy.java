package io.tilefuse.engine.run;

import io.tilefuse.engine.reuse.PieceShape;
import io.tilefuse.engine.reuse.PlanReuse;
import io.tilefuse.engine.reuse.ResultCache;
import io.tilefuse.engine.reuse.StageReuse;
import io.tilefuse.engine.task.LoopOrder;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.engine.task.ShortCuts;
import io.tilefuse.engine.task.StageRunner;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Grouping;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.plan.Scan;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Reducer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** Decides which stages of one run go through the cache of results, and in what pieces. */
final class ReusePolicy {
    /** Groups in more runs than this are kept only as finished results. */
    private static final int MOST_RUNS = 1024;

    private final Plan plan;
    private final List<Stage> stages;
    private final StageCosts effort;
    private final PlanReuse recalls;
    private final Resources resources;
    private final Map<Stage, StageReuse> begun = new HashMap<>();

    private ReusePolicy(Plan plan, List<Stage> stages, StageCosts effort, PlanReuse recalls, Resources resources) {
        this.plan = plan;
        this.stages = stages;
        this.effort = effort;
        this.recalls = recalls;
        this.resources = resources;
    }

    /** Empty if there is no cache, or if all of the plan is cheaper to redo. */
    static Optional<ReusePolicy> of(Plan plan, List<Stage> stages, Demand demand, Resources resources) {
        return resources
                .results()
                .flatMap(cache -> Optional.of(new StageCosts(plan, stages, demand::of, cache))
                        .filter(StageCosts::keepsAny)
                        .map(effort -> new ReusePolicy(
                                plan, stages, effort, new PlanReuse(cache, stages, resources.engine()), resources)));
    }

    /** Looks up a region of a stage, and gives the boxes of its space that are left to compute. */
    List<Domain> missing(Stage stage, Domain region) {
        Domain space = stage.spaceOf(region);
        Optional<StageReuse> recall = effort.perPoint(stage).flatMap(perPoint -> begin(stage, region, perPoint));
        if (recall.isEmpty()) {
            return List.of(space);
        }
        begun.put(stage, recall.get());
        List<Domain> missing = recall.get().known().missing();
        return recall.get().shape().isPartial()
                ? missing
                : missing.stream().map(stage::spaceOf).toList();
    }

    private Optional<StageReuse> begin(Stage stage, Domain region, double perPoint) {
        Domain space = stage.spaceOf(region);
        double cost = perPoint * (double) stage.points(space);
        int cellBytes = StageCosts.cellBytes(plan, stage);
        Optional<Fragment> inParts = stage.asFragment().filter(fragment -> condensesInParts(fragment, space, perPoint));
        if (inParts.isPresent()) {
            Fragment fragment = inParts.get();
            List<Domain> wanted = stage.grouping().map(by -> by.visited(space)).orElse(List.of(space));
            return recalls.begin(
                    stage, PieceShape.partial(fragment, isStepwise(fragment, perPoint)), wanted, cost, cellBytes);
        }
        return recalls.begin(stage, PieceShape.whole(stage), List.of(region), cost, cellBytes);
    }

    /**
     * A condenser that gains much from knowing its state so far, from skipping empty space, or from reading a scan in
     * order, is best left whole.
     */
    private boolean condensesInParts(Fragment fragment, Domain space, double perPoint) {
        boolean followsSweep = stages.subList(0, stages.indexOf(fragment)).stream()
                .anyMatch(stage -> stage instanceof Scan && !stage.condenses());
        if (!fragment.condenses() || followsSweep || new ShortCuts(fragment).exist()) {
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
                || perPoint >= StageCosts.COSTLY_POINT
                || fragment.program().sinks().stream()
                        .anyMatch(sink -> sink.reduction().equals(Optional.of(Reducer.SUM)));
    }

    /** A cheap scalar is not, since a tile's summaries can often settle all its steps at once. */
    private static boolean isStepwise(Fragment fragment, double perPoint) {
        List<Integer> loops = LoopOrder.of(fragment).axes();
        return fragment.domain().dimension() == 0
                && loops.get(loops.size() - 1) != 0
                && perPoint >= StageCosts.COSTLY_POINT
                && perPoint * (double) fragment.space().with(0, 0, 0).cells() >= ResultCache.HANDLING;
    }

    /** The memory of the pieces that the run holds. */
    double bytes() {
        return begun.values().stream().mapToDouble(StageReuse::heldBytes).sum();
    }

    StageRunner around(Stage stage, StageRunner runner) {
        StageReuse recall = begun.get(stage);
        return recall == null
                ? runner
                : new ReusingRunner(
                        stage, runner, recall, new Footprints(stages.subList(0, stages.indexOf(stage) + 1)), resources);
    }
}
