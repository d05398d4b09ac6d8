package io.tilefuse.ingest.copy;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.cube.PlacedFile;
import io.tilefuse.ingest.join.JoinedFiles;
import io.tilefuse.ingest.join.VariablePlacement;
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

/**
 * Moves steps of files into an array, or beside it for comparison. No two steps of one call may fill the same place.
 */
public record CellMover(WorkerThreads workers, OpenFiles files) {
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
        move(VariablePlacement.placed(steps, Step::box), sink.background(), sink.boxes(), sink.receiver());
    }

    /** Compares steps with the cells that an array has at their places. */
    public SliceDifferences compare(
            List<Step> steps, Function<Step, Domain> place, TiledArray array, List<Integer> joinedAxes) {
        SliceDifferences differences = new SliceDifferences(array, joinedAxes);
        List<PlacedFile> placed = VariablePlacement.placed(steps, place);
        placed.stream()
                .map(PlacedFile::box)
                .reduce(Domain::hull)
                .ifPresent(region -> move(placed, array, array.grid().cut(region), differences::note));
        return differences;
    }

    /**
     * Files may overlap, as long as they agree. Nothing could say which of two different ones is right.
     *
     * @param array has the cells of their first layer
     */
    public void requireEqualRepeats(JoinedFiles joined, TiledArray array) {
        for (List<Step> repeats : joined.layers().repeats()) {
            SliceDifferences differences =
                    compare(repeats, Step::box, array, joined.plan().joinedAxes());
            for (Step step : repeats) {
                if (differences.of(step.placement(), step.box()) != SliceDifferences.Effect.NONE) {
                    throw ErrorCode.BAD_IMPORT
                            .error("%s", joined.layers().clash(step, "have different cells"))
                            .advise("Leave one of them out, or tell them apart with --pattern.");
                }
            }
        }
    }

    private void move(List<PlacedFile> placed, TiledArray array, List<Domain> boxes, BiConsumer<Domain, Tile> sink) {
        new Rechunking(this, array, boxes, array.grid(), sink).run(placed, batches(placed, array));
    }

    /** File by file, so that few are open, and otherwise in the order of the tiles. */
    private static List<ChunkBatch> batches(List<PlacedFile> placed, TiledArray array) {
        Grid tiles = array.grid();
        List<Atom> types = array.cellType().channels();
        Comparator<ChunkBatch> byTile =
                Comparator.comparing(batch -> tiles.steps(batch.place()).origin(), Arrays::compare);
        Map<FileLocation, List<ChunkBatch>> byFile = new LinkedHashMap<>();
        placed.forEach(file -> byFile.computeIfAbsent(file.file(), key -> new ArrayList<>())
                .addAll(ChunkBatch.of(file, tiles, types)));
        byFile.values().forEach(blocks -> blocks.sort(byTile));
        return byFile.values().stream()
                .sorted(Comparator.comparing(blocks -> blocks.get(0), byTile))
                .flatMap(List::stream)
                .toList();
    }
}
