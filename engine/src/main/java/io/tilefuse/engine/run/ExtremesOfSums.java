package io.tilefuse.engine.run;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Gather;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.plan.Ranking;
import io.tilefuse.model.plan.Remap;
import io.tilefuse.model.plan.Scan;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.plan.StageVisitor;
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
final class ExtremesOfSums {
    private ExtremesOfSums() {}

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
            if (readsShared && stage.accept(new Selects())) {
                picks.add(stage);
            }
            if (stage.accept(new Rounds()) || Plan.read(stage).anyMatch(rounded::contains)) {
                rounded.add(stage);
                if (readsShared || readers.getOrDefault(stage, 0) > 1) {
                    shared.add(stage);
                }
            }
        }
        return picks;
    }

    /** Whether a stage gives one of the floating values that it takes in, chosen by comparing them. */
    private static final class Selects implements StageVisitor<Boolean> {
        @Override
        public Boolean fragment(Fragment fragment) {
            return reducesFloats(fragment, Reducer.MIN, Reducer.MAX);
        }

        @Override
        public Boolean gather(Gather gather) {
            return false;
        }

        @Override
        public Boolean ranking(Ranking ranking) {
            return true;
        }

        @Override
        public Boolean scan(Scan scan) {
            return hasFloats(scan);
        }

        @Override
        public Boolean remap(Remap remap) {
            return false;
        }
    }

    /** Whether the last digits of a stage's outputs depend on how its work was cut. */
    private static final class Rounds implements StageVisitor<Boolean> {
        @Override
        public Boolean fragment(Fragment fragment) {
            return reducesFloats(fragment, Reducer.SUM, Reducer.PRODUCT);
        }

        @Override
        public Boolean gather(Gather gather) {
            return false;
        }

        @Override
        public Boolean ranking(Ranking ranking) {
            return false;
        }

        @Override
        public Boolean scan(Scan scan) {
            return scan.condenses() && hasFloats(scan);
        }

        @Override
        public Boolean remap(Remap remap) {
            return false;
        }
    }

    private static boolean hasFloats(Scan scan) {
        return scan.routines().stateTypes().stream().anyMatch(Atom::isFloating);
    }

    private static boolean reducesFloats(Fragment fragment, Reducer... reducers) {
        return fragment.program().sinks().stream()
                .filter(sink ->
                        fragment.program().steps().get(sink.value()).type().isFloating())
                .flatMap(sink -> sink.reduction().stream())
                .anyMatch(List.of(reducers)::contains);
    }
}
