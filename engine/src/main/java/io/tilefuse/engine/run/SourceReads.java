package io.tilefuse.engine.run;

import io.tilefuse.engine.task.Feed;
import io.tilefuse.engine.task.RankingRunner;
import io.tilefuse.engine.task.ReadRegion;
import io.tilefuse.engine.task.RemapRunner;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.model.array.ReadPlan;
import io.tilefuse.model.array.ReadPlan.ReadManner;
import io.tilefuse.model.array.ReadPlan.ReadPass;
import io.tilefuse.model.array.TileSpill;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Ranking;
import io.tilefuse.model.plan.Remap;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.plan.Supply;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Works out how a run is going to read its arrays. One that decodes its tiles is told, so that it need decode none
 * twice. Of any other, a large scan goes past the cache.
 */
final class SourceReads {
    private record Reading(Stage stage, TiledArray array) {}

    private final Demand demand;
    private final Resources resources;
    private final Map<TiledArray, TiledArray> planned = new HashMap<>();
    private final Map<Reading, Domain> scans = new HashMap<>();
    private double bytes;

    SourceReads(List<Stage> stages, Demand demand, Resources resources, Supplier<TileSpill> spills) {
        this.demand = demand;
        this.resources = resources;
        Map<TiledArray, List<ReadPass>> passes = new HashMap<>();
        for (Stage stage : stages) {
            passesBySource(stage).forEach((source, own) -> {
                if (source.decodesTiles()) {
                    passes.computeIfAbsent(source, key -> new ArrayList<>()).addAll(own);
                } else if (own.size() == 1 && own.get(0).manner() == ReadManner.ONCE) {
                    scans.put(new Reading(stage, source), own.get(0).region());
                }
            });
        }
        passes.forEach((source, own) -> {
            double wanted = own.stream()
                            .mapToDouble(pass -> (double) pass.region().cells())
                            .sum()
                    * (source.cellType().bytes() + source.cellType().channels().size());
            long memory = (long) Math.min(wanted, resources.memory() / 2.0 / passes.size());
            bytes += (double) memory;
            planned.put(source, source.readBy(new ReadPlan(own, memory, spills.get())));
        });
    }

    /** The memory that the arrays may keep. */
    double bytes() {
        return bytes;
    }

    /** A feed, as the stage is to read it in this run. */
    Feed planned(Stage reader, Feed feed) {
        TiledArray array = feed.array();
        return new Feed(
                planned.getOrDefault(array, array),
                feed.channel(),
                feed.type(),
                feed.isMask(),
                Optional.ofNullable(scans.get(new Reading(reader, array))));
    }

    private Map<TiledArray, List<ReadPass>> passesBySource(Stage stage) {
        Map<TiledArray, List<ReadPass>> passes = new HashMap<>();
        for (Domain box : demand.boxesOf(stage)) {
            Map<TiledArray, List<ReadRegion>> reads = new HashMap<>();
            for (ReadRegion read : ReadRegion.of(stage, box)) {
                read.supply()
                        .array()
                        .filter(source -> read.cells().isPresent()
                                && (source.decodesTiles()
                                        || isTooLargeToCache(
                                                source, read.cells().get())))
                        .ifPresent(source -> reads.computeIfAbsent(source, key -> new ArrayList<>())
                                .add(read));
            }
            reads.forEach((source, own) ->
                    passes.computeIfAbsent(source, key -> new ArrayList<>()).addAll(passesOf(stage, box, own)));
        }
        return passes;
    }

    private boolean isTooLargeToCache(TiledArray array, Domain region) {
        return array.asSource().isPresent()
                && array.asSource().get().cellBytes() > resources.mostCachedScan()
                && array.grid()
                                .around(region)
                                .intersection(array.domain())
                                .orElseThrow()
                                .cells()
                        > resources.mostCachedScan() / array.cellType().bytes();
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
        return points == region.cells() && stage.asFragment().isPresent() && isComputedOnce(stage)
                ? ReadManner.ONCE
                : ReadManner.OVERLAPPING;
    }

    /** A pipelined stage is computed as often as it is read, which is more than once within a stencil's halos. */
    private boolean isComputedOnce(Stage stage) {
        return demand.pipelinedInto(stage)
                .map(reader -> isComputedOnce(reader)
                        && demand.boxesOf(reader).stream().allMatch(box -> readsEachCellOnce(reader, box, stage)))
                .orElse(true);
    }

    private static boolean readsEachCellOnce(Stage reader, Domain box, Stage supplier) {
        if (reader instanceof Remap remap && !RemapRunner.takesWholeMaps(remap)) {
            return false;
        }
        List<Domain> regions = ReadRegion.of(reader, box).stream()
                .filter(read -> read.supply() instanceof Supply.Output output
                        && output.stage().equals(supplier))
                .map(ReadRegion::region)
                .distinct()
                .toList();
        return regions.size() == 1 && regions.get(0).cells() == reader.points(box);
    }

    private boolean isRescanned(Stage stage) {
        return (stage instanceof Ranking ranking && !RankingRunner.scansOnce(ranking, resources))
                || demand.pipelinedInto(stage).filter(this::isRescanned).isPresent();
    }
}
