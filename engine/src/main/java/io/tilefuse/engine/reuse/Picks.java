package io.tilefuse.engine.reuse;

import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.plan.Ranking;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.tree.Reducer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the extremes and quantiles that must be picked anew from the values of this very run.
 *
 * <p>The last digits of a floating sum depend on the pieces that it was put together from. In {@code s = max_cells(s)}
 * a maximum from an earlier run might therefore equal none of the sums that this run has.
 */
final class Picks {
    private Picks() {}

    /**
     * @param stages each after those that it reads
     * @param readers how many stages read each
     */
    static Set<Stage> amongSharedSums(List<Stage> stages, Map<Stage, Integer> readers) {
        Set<Stage> rounded = new HashSet<>();
        Set<Stage> shared = new HashSet<>();
        Set<Stage> picks = new HashSet<>();
        for (Stage stage : stages) {
            boolean readsShared = Plan.read(stage).anyMatch(shared::contains);
            if (readsShared && (stage instanceof Ranking || reducesFloats(stage, Reducer.MIN, Reducer.MAX))) {
                picks.add(stage);
            }
            if (reducesFloats(stage, Reducer.SUM, Reducer.PRODUCT)
                    || Plan.read(stage).anyMatch(rounded::contains)) {
                rounded.add(stage);
                if (readsShared || readers.getOrDefault(stage, 0) > 1) {
                    shared.add(stage);
                }
            }
        }
        return picks;
    }

    private static boolean reducesFloats(Stage stage, Reducer... reducers) {
        return stage instanceof Fragment fragment
                && fragment.program().sinks().stream()
                        .filter(sink -> fragment.program()
                                .steps()
                                .get(sink.value())
                                .type()
                                .isFloating())
                        .flatMap(sink -> sink.reduction().stream())
                        .anyMatch(List.of(reducers)::contains);
    }
}
