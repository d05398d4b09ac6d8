package io.tilefuse.engine.view;

import io.tilefuse.binder.BoundArray;
import io.tilefuse.binder.value.Encoding;
import io.tilefuse.binder.warp.Warp;
import io.tilefuse.engine.cluster.ResultPartition;
import io.tilefuse.engine.cut.CutPlan;
import io.tilefuse.engine.run.Run;
import io.tilefuse.engine.statement.Execution;
import io.tilefuse.engine.task.ReadRegion;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.formats.cells.RecentValues;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.plan.Supply;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Sampling;
import io.tilefuse.model.tile.Tile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Computes samples of a bound array. Those that differ only in their place, as the tiles of one level of a map do, are
 * regions of one plan. Thread-safe.
 */
final class Sampler {
    private static final int MOST_PLANS = 32;

    private final BoundArray array;
    private final ArrayOutline outline;
    private final Map<Integer, Sampler> bands = new ConcurrentHashMap<>();

    /** Empty for a sampling whose regions need plans of their own. */
    private final RecentValues<Sampling, Optional<Plan>> plans = RecentValues.atMost(MOST_PLANS);

    private final RecentValues<Sampling, Optional<CutPlan>> cuts = RecentValues.atMost(MOST_PLANS);

    Sampler(BoundArray array) {
        this.array = array;
        this.outline = array.outline();
    }

    ArrayOutline outline() {
        return outline;
    }

    Optional<Encoding> encoding() {
        return array.encoding();
    }

    Sampler band(int n) {
        return bands.computeIfAbsent(n, first -> new Sampler(array.band(n)));
    }

    Sampler warped(Warp warp, int x, int y) {
        return new Sampler(array.warped(warp, x, y));
    }

    Tile sample(Sampling sampling, Execution execution) {
        return sampling.widened(outline.domain())
                .flatMap(part -> shared(part.whole(), execution).map(plan -> run(plan, part.box(), execution)))
                .orElseGet(() -> run(plan(sampling, execution), sampling.shape(), execution));
    }

    /** The cut of the plan that a sample shares with those beside it. */
    Optional<CutPlan> cut(Sampling sampling, Execution execution) {
        return sampling.widened(outline.domain())
                .map(Sampling.Part::whole)
                .flatMap(whole -> cuts.get(
                        whole,
                        () -> shared(whole, execution).flatMap(plan -> execution.attemptHere(() -> CutPlan.of(plan)))));
    }

    /** What the first part of that cut gives for the sample. */
    Tile sample(Plan part, Sampling sampling, Execution execution) {
        return run(part, sampling.widened(outline.domain()).orElseThrow().box(), execution);
    }

    private Plan plan(Sampling sampling, Execution execution) {
        return execution.attempt(() -> array.sample(sampling));
    }

    private static Tile run(Plan plan, Domain box, Execution execution) {
        return execution.attemptHere(() -> {
            try (Run run = new Run(plan, box, execution.resources())) {
                return run.compute(box);
            }
        });
    }

    List<ResultPartition> portions(Domain offsets, Resources resources) {
        return new Run(array.sample(Sampling.of(offsets)), resources.withoutReuse()).portions();
    }

    /** Planning happens outside the cache's lock, where it can be cancelled without holding up another request. */
    private Optional<Plan> shared(Sampling whole, Execution execution) {
        return plans.get(whole, () -> Optional.of(plan(whole, execution)).filter(Sampler::isLocal));
    }

    /** Whether a region costs only its share. A scatter is computed whole, and so may be what a gather reads. */
    private static boolean isLocal(Plan plan) {
        return plan.stages().stream()
                .noneMatch(stage -> stage.kept() < stage.domain().dimension()
                        || ReadRegion.of(stage, stage.space()).stream()
                                .anyMatch(read -> read.gathered() && read.supply() instanceof Supply.Output));
    }
}
