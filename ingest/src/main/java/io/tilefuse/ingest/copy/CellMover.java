package io.tilefuse.ingest.copy;

import io.tilefuse.ingest.join.SourceFile;
import io.tilefuse.ingest.join.VariablePlacement.Step;
import io.tilefuse.ingest.join.WorkerThreads;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Tile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Moves steps of files into an array, or beside it for comparison. No two steps of one call may fill the same place.
 */
public record CellMover(WorkerThreads workers) {
    /** A block exists packed, unpacked and as cells. */
    static final int COPIES = 3;

    /** Waits for the memory to move these steps, and measures progress against them. */
    public void begin(List<Step> steps) {
        double values = steps.stream()
                .mapToDouble(
                        step -> (double) step.box().cells() * step.placement().channels())
                .sum();
        // A value counts when it is read, and again when it is delivered.
        workers.reserve((1 + COPIES) * Math.min((double) memory(), values * Long.BYTES), 2 * values);
    }

    /** About how many bytes open tiles may take. Chunks being decoded take up to three times as much. */
    long memory() {
        return workers.memory();
    }

    public static Domain hull(List<Step> steps) {
        return steps.stream().map(Step::box).reduce(Domain::hull).orElseThrow();
    }

    /** Makes those of the sink's tiles that the steps meet. */
    public void write(List<Step> steps, TileSink sink) {
        move(StepRun.of(steps, Step::box), sink.background(), sink.boxes(), sink.receiver());
    }

    /** Compares steps with the cells that an array has at their places. */
    public SliceDifferences compare(
            List<Step> steps, Function<Step, Domain> place, TiledArray array, List<Integer> joinedAxes) {
        SliceDifferences differences = new SliceDifferences(array, joinedAxes);
        List<StepRun> slabs = StepRun.of(steps, place);
        slabs.stream()
                .map(StepRun::to)
                .reduce(Domain::hull)
                .ifPresent(region -> move(slabs, array, array.grid().cut(region), differences::note));
        return differences;
    }

    private void move(List<StepRun> slabs, TiledArray array, List<Domain> boxes, BiConsumer<Domain, Tile> sink) {
        new Rechunking(this, array, boxes, array.grid(), sink).run(slabs, blocks(slabs, array.grid()));
    }

    /** File by file, so that few are open, and otherwise in the order of the tiles. */
    private static List<ChunkBatch> blocks(List<StepRun> slabs, Grid tiles) {
        Comparator<ChunkBatch> byTile = Comparator.comparing(
                block -> tiles.steps(block.slabs().get(0).carry(block.box())).origin(), Arrays::compare);
        Map<SourceFile, List<ChunkBatch>> byFile = new LinkedHashMap<>();
        slabs.stream()
                .collect(Collectors.groupingBy(StepRun::placement, LinkedHashMap::new, Collectors.toList()))
                .forEach((placement, own) -> byFile.computeIfAbsent(
                                placement.source().file(), file -> new ArrayList<>())
                        .addAll(ChunkBatch.holding(own, tiles)));
        byFile.values().forEach(blocks -> blocks.sort(byTile));
        return byFile.values().stream()
                .sorted(Comparator.comparing(blocks -> blocks.get(0), byTile))
                .flatMap(List::stream)
                .toList();
    }
}
