package io.tilefuse.engine.run;

import io.tilefuse.engine.task.ReadRegion;
import io.tilefuse.model.array.ReadPlan;
import io.tilefuse.model.array.ReadPlan.ReadManner;
import io.tilefuse.model.array.ReadPlan.ReadPass;
import io.tilefuse.model.array.TileSpill;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Tells each array that decodes its tiles how a run is going to read it, so that it need decode none twice. */
final class SourceReads {
    /** A ranking holds the values of shorter lanes all at once, and may have to scan longer ones several times. */
    private static final long SHORT_LANE = 256;

    private final Demand demand;
    private final Map<TiledArray, TiledArray> planned = new HashMap<>();
    private double bytes;

    SourceReads(List<Stage> stages, Demand demand, long runMemory, Supplier<TileSpill> spills) {
        this.demand = demand;
        Map<TiledArray, List<ReadPass>> passes = new HashMap<>();
        for (Stage stage : stages) {
            for (Domain box : demand.boxesOf(stage)) {
                readsBySource(stage, box)
                        .forEach((source, reads) -> passes.computeIfAbsent(source, key -> new ArrayList<>())
                                .addAll(passesOf(stage, box, reads)));
            }
        }
        passes.forEach((source, own) -> {
            double wanted = own.stream()
                            .mapToDouble(pass -> (double) pass.region().cells())
                            .sum()
                    * (source.cellType().bytes() + source.cellType().channels().size());
            long memory = (long) Math.min(wanted, runMemory / 2.0 / passes.size());
            bytes += (double) memory;
            planned.put(source, source.readBy(new ReadPlan(own, memory, spills.get())));
        });
    }

    /** The memory that the arrays may keep. */
    double bytes() {
        return bytes;
    }

    /** The array, as this run is to read it. */
    TiledArray planned(TiledArray array) {
        return planned.getOrDefault(array, array);
    }

    private static Map<TiledArray, List<ReadRegion>> readsBySource(Stage stage, Domain box) {
        Map<TiledArray, List<ReadRegion>> reads = new HashMap<>();
        for (ReadRegion read : ReadRegion.of(stage, box)) {
            read.supply()
                    .array()
                    .filter(source -> source.decodesTiles() && read.cells().isPresent())
                    .ifPresent(source -> reads.computeIfAbsent(source, key -> new ArrayList<>())
                            .add(read));
        }
        return reads;
    }

    /** Reads of nearly the same cells, as by a stencil's taps or of values and their holes, make one pass. */
    private List<ReadPass> passesOf(Stage stage, Domain box, List<ReadRegion> reads) {
        List<ReadPass> passes = new ArrayList<>();
        for (ReadRegion read : reads) {
            Domain region = read.cells().orElseThrow();
            ReadManner manner = read.gathered() ? ReadManner.SCATTERED : mannerOf(stage, box, region);
            Optional<ReadPass> near = passes.stream()
                    .filter(pass -> (pass.manner() == ReadManner.SCATTERED) == (manner == ReadManner.SCATTERED)
                            && pass.region().hull(region).cells()
                                            - pass.region().cells()
                                    < region.cells())
                    .findFirst();
            if (near.isEmpty()) {
                passes.add(new ReadPass(region, manner));
            } else if (!near.get().region().equals(region)) {
                passes.set(
                        passes.indexOf(near.get()),
                        new ReadPass(
                                near.get().region().hull(region),
                                manner == ReadManner.ONCE ? ReadManner.OVERLAPPING : manner));
            }
        }
        return passes;
    }

    private ReadManner mannerOf(Stage stage, Domain box, Domain region) {
        long points = stage.points(box);
        if (points < region.cells()) {
            return ReadManner.SCATTERED;
        }
        if (isRescanned(stage)) {
            return ReadManner.REPEATED;
        }
        return points == region.cells()
                        && !demand.isPipelined(stage)
                        && stage.asFragment().isPresent()
                ? ReadManner.ONCE
                : ReadManner.OVERLAPPING;
    }

    private boolean isRescanned(Stage stage) {
        return (stage.asFragment().isEmpty()
                        && stage.points(stage.space()) / stage.domain().cells() > SHORT_LANE)
                || demand.pipelinedInto(stage).filter(this::isRescanned).isPresent();
    }
}
