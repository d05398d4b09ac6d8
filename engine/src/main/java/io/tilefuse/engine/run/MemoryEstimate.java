package io.tilefuse.engine.run;

import io.tilefuse.api.type.Atom;
import io.tilefuse.engine.schedule.TaskBatch;
import io.tilefuse.engine.task.FoldRunner;
import io.tilefuse.engine.task.FragmentRunner;
import io.tilefuse.engine.task.GatherRunner;
import io.tilefuse.engine.task.RankingRunner;
import io.tilefuse.engine.task.RemapRunner;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.engine.task.SlideRunner;
import io.tilefuse.engine.task.TaskGrid;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Gather;
import io.tilefuse.model.plan.Ranking;
import io.tilefuse.model.plan.Remap;
import io.tilefuse.model.plan.Scan;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.plan.StageVisitor;
import io.tilefuse.model.plan.Supply;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Leaf;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a plan declares before it runs: the memory that it will hold, and the points that it will visit. It also settles
 * which stages' outputs stay in memory. Sizes are doubles, since those of a plan that spills may exceed any integer.
 */
final class MemoryEstimate {
    /** Kernels' buffers, lists of tiles, and an encoder's state. */
    private static final double OVERHEAD_BYTES = 256 << 10;

    /** For each cell of a gather's block and each axis: a coordinate, and the moves made from it. */
    private static final int GATHER_BYTES = 3 * Long.BYTES;

    private final Set<Stage> spilled = new HashSet<>();
    private double kept;
    private double pipelined;
    private double largestStage;
    private double points;

    MemoryEstimate(List<Stage> stages, Demand demand, Resources resources) {
        for (Stage stage : stages) {
            Optional<Domain> region = demand.of(stage);
            if (region.isEmpty()) {
                continue;
            }
            Domain space = stage.spaceOf(region.get());
            points += (double) stage.points(space);
            double tasks = Math.ceil((double) stage.points(space) / TaskGrid.FEWEST_CELLS);
            int reads = readsAtOnce(stage);
            int threads = resources.workers().threads();
            double working = Math.min(threads + TaskBatch.spares(threads, reads), tasks)
                    * (tileBytes(stage) + stage.accept(new TaskBytes(region.get(), space, resources)));
            if (reads > 1) {
                // The tiles that are read ahead.
                working += Math.min(
                                reads,
                                arraysOf(stage).stream()
                                        .mapToDouble(
                                                array -> (double) array.grid().count(array.domain()))
                                        .sum())
                        * tileBytes(stage);
            }
            if (stage instanceof Scan scan && !scan.condenses()) {
                working += Math.min(
                        (double) SlideRunner.cursorBytes(resources),
                        SlideRunner.cursorsAtOnce(resources) * SlideRunner.cursorBytes(scan, region.get()));
            }
            if (demand.isPipelined(stage)) {
                pipelined += working;
                continue;
            }
            double bytes = demand.bytes(stage);
            if (stage.asFragment().isPresent() && space.cells() > region.get().cells()) {
                // A condenser's shares each have a state.
                working += Math.min(
                        (double) resources.memory(),
                        bytes * Math.min(tasks, FragmentRunner.mostStates(resources.workers(), region.get())));
            }
            largestStage = Math.max(largestStage, working);
            if (stage.equals(stages.get(stages.size() - 1))) {
                continue;
            }
            if (kept + bytes > (double) resources.memory()) {
                spilled.add(stage);
            } else {
                kept += bytes;
            }
        }
    }

    /** All but the slabs in which the result leaves. */
    double bytes() {
        return OVERHEAD_BYTES + kept + pipelined + largestStage;
    }

    double points() {
        return points;
    }

    boolean spills(Stage stage) {
        return spilled.contains(stage);
    }

    /** The most that any array which the stage reads wants. */
    static int readsAtOnce(Stage stage) {
        return arraysOf(stage).stream().mapToInt(TaskBatch::readsAtOnce).max().orElse(1);
    }

    /** A tile of each array that a task reads, which outlives its place in the cache. */
    private static double tileBytes(Stage stage) {
        return arraysOf(stage).stream()
                .mapToDouble(array -> (double) Math.min(
                                array.grid().unit().cells(), array.domain().cells())
                        * Atom.bytesOf(array.cellType().channels()))
                .sum();
    }

    /** What one task holds beside those tiles, when a region of the outputs is made from a part of the space. */
    private record TaskBytes(Domain region, Domain space, Resources resources) implements StageVisitor<Double> {
        @Override
        public Double fragment(Fragment fragment) {
            return block(fragment);
        }

        @Override
        public Double gather(Gather gather) {
            return (double) Math.min(space.cells(), GatherRunner.BLOCK_CELLS)
                    * (GATHER_BYTES * gather.inputs().size() + Atom.bytesOf(gather.outputTypes()));
        }

        @Override
        public Double ranking(Ranking ranking) {
            double values = Math.max(
                    (double) ranking.points(space) * Long.BYTES,
                    (double) region.cells() * RankingRunner.bytesPerLane(ranking));
            return block(ranking) + Math.min((double) RankingRunner.bytes(resources), values);
        }

        @Override
        public Double scan(Scan scan) {
            return block(scan) + (scan.condenses() ? 2 * FoldRunner.bytes(scan, region) : 0);
        }

        @Override
        public Double remap(Remap remap) {
            return RemapRunner.taskBytes(remap, region, space, resources);
        }

        private double block(Stage stage) {
            return (double) Math.min(region.cells(), TaskGrid.MOST_CELLS) * Atom.bytesOf(stage.outputTypes());
        }
    }

    private static Set<TiledArray> arraysOf(Stage stage) {
        Set<TiledArray> arrays = new HashSet<>();
        stage.supplies().forEach(supply -> addArray(supply, arrays));
        return arrays;
    }

    private static void addArray(Supply supply, Set<TiledArray> arrays) {
        if (supply instanceof Supply.Given given && given.leaf() instanceof Leaf.Values values) {
            arrays.add(values.array());
        }
    }
}
