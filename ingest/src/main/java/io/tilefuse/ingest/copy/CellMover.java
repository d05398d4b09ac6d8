package io.tilefuse.ingest.copy;

import io.tilefuse.api.Overlap;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.ingest.cube.FileArrangement;
import io.tilefuse.ingest.cube.FileIndex;
import io.tilefuse.ingest.cube.FileLayers;
import io.tilefuse.ingest.cube.LayeredCanvas;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.cube.PlacedFile;
import io.tilefuse.ingest.join.CubePlan;
import io.tilefuse.ingest.join.JoinedFiles;
import io.tilefuse.ingest.join.VariablePlacement;
import io.tilefuse.ingest.join.VariablePlacement.Step;
import io.tilefuse.ingest.join.WorkerThreads;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Moves steps of files into an array, or beside it for comparison. */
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

    /**
     * Makes those of the sink's tiles that the wanted steps meet.
     *
     * @param stored empty if the array has none of their places
     */
    public void write(JoinedFiles joined, List<Step> wanted, Optional<StoredCells> stored, TileSink sink) {
        CubePlan plan = joined.plan();
        FileArrangement arrangement = joined.arrangement();
        TiledArray array = sink.background();
        List<PlacedFile> placed = placed(wanted);
        List<Domain> boxes = meeting(sink.boxes(), placed);
        StoredCells fate = stored.orElse(StoredCells.VANISH);
        if (!arrangement.overlapping() && fate == StoredCells.VANISH) {
            new Rechunking(this, array, boxes, TileDraft.plain(sink), 1).run(placed, batches(placed, array));
            return;
        }
        if (arrangement.overlapping()) {
            // A step that brings nothing new may still hide some cells of one that does.
            Function<Step, Domain> slice = step -> step.box().select(plan.joinedAxes());
            Set<Domain> slices = wanted.stream().map(slice).collect(Collectors.toSet());
            placed = placed(plan.steps().stream()
                    .filter(step -> slices.contains(slice.apply(step)))
                    .toList());
        }
        FileLayers layers = new FileLayers(placed, arrangement.rule(), plan.metadata(), plan.domain());
        StoredCells.Contest contest = fate.against(layers);
        layer(layers, array, boxes, canvas -> sink.receiver().accept(canvas.box(), contest.merge(canvas, array)));
    }

    /** Says what steps would do to an array, each at the place given. */
    public Function<Step, StepEffects.Effect> compare(
            Map<Step, Domain> places, ArraySource array, Overlap rule, StoredCells stored) {
        Map<VariablePlacement, PlacedFile> placed = VariablePlacement.placed(
                List.copyOf(places.keySet()), step -> Objects.requireNonNull(places.get(step)));
        FileLayers layers =
                new FileLayers(placed.values(), rule, array.metadata().orElseThrow(), array.domain());
        StepEffects effects = new StepEffects(array, stored, layers);
        layers.files().stream()
                .map(PlacedFile::box)
                .reduce(Domain::hull)
                .flatMap(array.domain()::intersection)
                .ifPresent(region ->
                        layer(layers, array, boxesUnder(layers.files(), array.grid(), region), effects::note));
        return step -> effects.of(
                Objects.requireNonNull(placed.get(step.placement())), Objects.requireNonNull(places.get(step)));
    }

    public static List<PlacedFile> placed(List<Step> steps) {
        return List.copyOf(VariablePlacement.placed(steps, Step::box).values());
    }

    /** The parts of a region, cut along a grid, that files meet. Scenes may be few and far apart. */
    private static List<Domain> boxesUnder(List<PlacedFile> files, Grid grid, Domain region) {
        return FileIndex.of(files).placesIn(region).stream()
                .map(place -> grid.around(place).intersection(region).orElseThrow())
                .distinct()
                .flatMap(boxes -> grid.cut(boxes).stream())
                .distinct()
                .toList();
    }

    private static List<Domain> meeting(List<Domain> boxes, List<PlacedFile> placed) {
        FileIndex index = FileIndex.of(placed);
        return boxes.stream()
                .filter(box -> {
                    StopSignal.check();
                    return index.search(box).stream()
                            .anyMatch(file -> !file.layout().runsIn(box).isEmpty());
                })
                .toList();
    }

    private void layer(FileLayers layers, TiledArray array, List<Domain> boxes, Consumer<LayeredCanvas> receiver) {
        new Rechunking(
                        this,
                        array,
                        boxes,
                        TileDraft.layered(layers, array.cellType().channels(), receiver),
                        LayeredCanvas.EXTRA_BYTES)
                .run(layers.files(), batches(layers.files(), array));
    }

    /** File by file, so that few are open, and otherwise in the order of the tiles. */
    private static List<ChunkBatch> batches(List<PlacedFile> byRank, TiledArray array) {
        Grid tiles = array.grid();
        List<Atom> types = array.cellType().channels();
        Comparator<ChunkBatch> byTile =
                Comparator.comparing(batch -> tiles.steps(batch.place()).origin(), Arrays::compare);
        Map<FileLocation, List<ChunkBatch>> byFile = new LinkedHashMap<>();
        for (int rank = 0; rank < byRank.size(); rank++) {
            PlacedFile file = byRank.get(rank);
            byFile.computeIfAbsent(file.file(), key -> new ArrayList<>())
                    .addAll(ChunkBatch.of(file, rank, tiles, types));
        }
        byFile.values().forEach(blocks -> blocks.sort(byTile));
        return byFile.values().stream()
                .sorted(Comparator.comparing(blocks -> blocks.get(0), byTile))
                .flatMap(List::stream)
                .toList();
    }
}
