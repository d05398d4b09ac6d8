package io.tilefuse.engine.run;

import io.tilefuse.api.type.Atom;
import io.tilefuse.engine.task.GatherRunner;
import io.tilefuse.engine.task.ReadRegion;
import io.tilefuse.engine.task.TaskGrid;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.plan.Supply;
import io.tilefuse.model.space.Domain;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Chooses the stages of a plan that gain more on a cluster than the trip costs. */
final class RemoteStages {
    /** A stage that reads nothing stored is worth sending only if its inputs are about as small as its parcels. */
    private static final double MOST_CARRIED_BYTES = 4 << 20;

    private RemoteStages() {}

    /** What a stage costs together with those that are pipelined into it. */
    private static final class Cost {
        double storedBytes;
        double carriedBytes;
        double points;

        /** What a gather may read anywhere in, and no store has. Every parcel would carry all of it. */
        double scatteredBytes;

        void add(Cost other) {
            storedBytes += other.storedBytes;
            carriedBytes += other.carriedBytes;
            points += other.points;
            scatteredBytes += other.scatteredBytes;
        }

        boolean isWorthSending() {
            return scatteredBytes <= MOST_CARRIED_BYTES
                    && (storedBytes > 0 || (points > TaskGrid.FEWEST_CELLS && carriedBytes <= MOST_CARRIED_BYTES));
        }
    }

    /** There are none if the whole plan reads fewer stored bytes than the least. */
    static Set<Stage> choose(List<Stage> stages, Demand demand, long leastBytes) {
        Map<Stage, Cost> costs = new HashMap<>();
        for (Stage stage : stages) {
            demand.of(stage).ifPresent(region -> costs.put(stage, cost(stage, stage.spaceOf(region), demand, costs)));
        }
        costs.keySet().removeIf(demand::isPipelined);
        if (costs.values().stream().mapToDouble(cost -> cost.storedBytes).sum() < (double) leastBytes) {
            return Set.of();
        }
        costs.values().removeIf(cost -> !cost.isWorthSending());
        return costs.keySet();
    }

    private static Cost cost(Stage stage, Domain space, Demand demand, Map<Stage, Cost> earlier) {
        // The bands of an array and the taps of a stencil read the same tiles, which count once.
        Map<Object, Long> cells = new HashMap<>();
        Cost cost = new Cost();
        // A gather of one block, such as a map's tile, may reach far, but most likely reads little.
        long mostGathered = space.cells() <= GatherRunner.BLOCK_CELLS ? space.cells() : Long.MAX_VALUE;
        for (ReadRegion read : ReadRegion.of(stage, space)) {
            Optional<Object> origin = origin(read.supply());
            long reached = read.cells().map(Domain::cells).orElse(0L);
            if (origin.isEmpty() || reached == 0) {
                continue;
            }
            cells.merge(origin.get(), read.gathered() ? Math.min(mostGathered, reached) : reached, Math::max);
            if (read.gathered() && read.supply().source().isEmpty()) {
                cost.scatteredBytes += (double) reached * read.supply().type().bytes();
            }
        }
        cost.points = (double) stage.points(space);
        cells.forEach((origin, count) -> {
            if (origin instanceof ArraySource array) {
                cost.storedBytes += Math.min((double) count * array.cellType().bytes(), (double) array.cellBytes());
            } else if (origin instanceof TiledArray array) {
                cost.carriedBytes += (double) count * array.cellType().bytes();
            } else if (demand.isPipelined((Stage) origin)) {
                cost.add(Objects.requireNonNull(earlier.get((Stage) origin)));
            } else {
                cost.carriedBytes += (double) count * Atom.bytesOf(((Stage) origin).outputTypes());
            }
        });
        return cost;
    }

    /** The stage or the array whose cells these are. */
    private static Optional<Object> origin(Supply supply) {
        if (supply instanceof Supply.Output output) {
            return Optional.of(output.stage());
        }
        return supply.array().map(Object.class::cast);
    }
}
