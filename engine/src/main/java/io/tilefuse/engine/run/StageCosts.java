package io.tilefuse.engine.run;

import io.tilefuse.api.type.Atom;
import io.tilefuse.engine.reuse.ResultCache;
import io.tilefuse.engine.task.ReadRegion;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Gather;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.plan.Program;
import io.tilefuse.model.plan.Ranking;
import io.tilefuse.model.plan.Remap;
import io.tilefuse.model.plan.Scan;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.plan.StageVisitor;
import io.tilefuse.model.plan.Step;
import io.tilefuse.model.plan.Supply;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Primitive;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Estimates what each stage of a plan costs, and says which are worth keeping. The unit is one addition in a vector
 * loop, some hundredths of a nanosecond. Unlike a clock, an estimate is the same on a busy machine and before a kernel is hot.
 */
final class StageCosts {
    /** A cell that costs less is computed about as fast as it is read. */
    static final double COSTLY_POINT = 24;

    private static final double LEAST_STAGE = 16 * ResultCache.HANDLING;
    private static final double COPYING_A_BYTE = 4;
    private static final double LISTING_A_TILE = 1 << 14;
    private static final double DIVISION = 6;
    private static final double LIBRARY_FUNCTION = 32;
    private static final double MOVING_OR_RANKING = 48;

    /** A read takes a whole line of the processor's cache, however few of its cells are wanted. */
    private static final long LINE_CELLS = 64;

    private final Map<Stage, Double> perPoint = new HashMap<>();

    /**
     * Only condensers and the result are kept. Each bears the cost of the stages that feed it and are not kept.
     *
     * @param demand the region of a stage that the plan needs, if any
     */
    StageCosts(Plan plan, List<Stage> stages, Function<Stage, Optional<Domain>> demand, ResultCache cache) {
        Map<Stage, Integer> readers = new HashMap<>();
        stages.forEach(stage -> feeders(stage).forEach(feeder -> readers.merge(feeder, 1, Integer::sum)));
        Set<Stage> pickedAnew = ExtremesOfSums.amongSharedSums(stages, readers);
        Map<Stage, Double> passedOn = new HashMap<>();
        Map<Stage, Double> tiles = new HashMap<>();
        for (Stage stage : stages) {
            Domain region = demand.apply(stage).orElse(null);
            if (region == null
                    || stage.asFragment().filter(StageCosts::isInTheIndex).isPresent()) {
                continue;
            }
            Domain space = stage.spaceOf(region);
            double points = (double) stage.points(space);
            Map<Supply, Domain> read = footprints(stage, space);
            double cost = points * stage.accept(new CostOfPoint()) + cache.byteCost() * bytes(read, points);
            double listed = tiles(read);
            for (Stage feeder : feeders(stage)) {
                cost += passedOn.getOrDefault(feeder, 0.0) / readers.getOrDefault(feeder, 1);
                listed = Math.max(listed, tiles.getOrDefault(feeder, 0.0));
            }
            tiles.put(stage, listed);
            double keeping = (double) region.cells() * (COSTLY_POINT + COPYING_A_BYTE * cellBytes(plan, stage));
            if ((stage.equals(plan.root()) || stage.condenses())
                    && !pickedAnew.contains(stage)
                    && cost >= Math.max(LEAST_STAGE, Math.max(keeping, listed * LISTING_A_TILE))) {
                perPoint.put(stage, cost / points);
            } else {
                passedOn.put(stage, cost);
            }
        }
    }

    boolean keepsAny() {
        return !perPoint.isEmpty();
    }

    /** The cost of a point of a stage's space, if the stage is worth keeping. */
    Optional<Double> perPoint(Stage stage) {
        return Optional.ofNullable(perPoint.get(stage));
    }

    /** The channel of faults takes no room while it has none. */
    static int cellBytes(Plan plan, Stage stage) {
        int all = Atom.bytesOf(stage.outputTypes());
        return stage.equals(plan.root()) && !plan.faults().isEmpty() ? all - Integer.BYTES : all;
    }

    private static List<Stage> feeders(Stage stage) {
        return Plan.read(stage).distinct().toList();
    }

    /** What a stage does at each point of its space. */
    private static final class CostOfPoint implements StageVisitor<Double> {
        @Override
        public Double fragment(Fragment fragment) {
            return (fragment.kept() < fragment.domain().dimension() ? COSTLY_POINT : 1)
                    + operations(fragment.program());
        }

        @Override
        public Double gather(Gather gather) {
            return MOVING_OR_RANKING;
        }

        @Override
        public Double ranking(Ranking ranking) {
            return MOVING_OR_RANKING;
        }

        @Override
        public Double remap(Remap remap) {
            return MOVING_OR_RANKING;
        }

        @Override
        public Double scan(Scan scan) {
            return operations(scan.routines().slide().program())
                    + Atom.bytesOf(scan.routines().stateTypes());
        }
    }

    private static double operations(Program program) {
        double cost = 0;
        for (Step step : program.steps()) {
            if (step instanceof Step.Operation operation) {
                cost += switch (operation.primitive()) {
                    case DIVIDE, REMAINDER, SQRT -> DIVISION;
                    case EXP, LN, LOG10, SIN, COS, TAN, SINH, COSH, TANH, ASIN, ACOS, ATAN, ATAN2, POW ->
                        LIBRARY_FUNCTION;
                    default -> 1;
                };
            }
        }
        return cost;
    }

    /** The sum or the extreme of a stored array's own cells is mostly taken from its tiles' summaries. */
    private static boolean isInTheIndex(Fragment fragment) {
        return fragment.domain().dimension() == 0
                && feeders(fragment).isEmpty()
                && fragment.program().steps().stream()
                        .allMatch(step -> step instanceof Step.Input
                                || (step instanceof Step.Operation operation
                                        && operation.primitive() == Primitive.CONVERT));
    }

    private static Map<Supply, Domain> footprints(Stage stage, Domain space) {
        Map<Supply, Domain> read = new HashMap<>();
        for (ReadRegion each : ReadRegion.of(stage, space)) {
            if (each.supply().source().isPresent()) {
                each.cells().ifPresent(box -> read.putIfAbsent(each.supply(), box));
            }
        }
        return read;
    }

    private static double bytes(Map<Supply, Domain> read, double points) {
        return read.entrySet().stream()
                .mapToDouble(each -> Math.min((double) each.getValue().cells(), points * LINE_CELLS)
                        * each.getKey().type().bytes())
                .sum();
    }

    /** About how many tiles a stamp would have to list. */
    private static double tiles(Map<Supply, Domain> read) {
        double most = 0;
        for (Map.Entry<Supply, Domain> each : read.entrySet()) {
            ArraySource array = each.getKey().source().orElseThrow();
            most = Math.max(
                    most, (double) Math.min(array.tileCount(), array.grid().count(each.getValue())));
        }
        return most;
    }
}
