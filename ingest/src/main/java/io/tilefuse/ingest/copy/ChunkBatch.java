package io.tilefuse.ingest.copy;

import io.tilefuse.api.type.Atom;
import io.tilefuse.ingest.cube.PlacedFile;
import io.tilefuse.ingest.cube.VariableLayout;
import io.tilefuse.ingest.cube.VariableLayout.StepRun;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Whole chunks of one source that are read together.
 *
 * @param rank of the file, where files overlap
 * @param box in the file, with its axes in the array's order
 * @param runs those that it holds cells of
 */
record ChunkBatch(PlacedFile file, int rank, Domain box, List<StepRun> runs, List<Atom> types) {
    private static final long LEAST_BYTES = 512 << 10;
    private static final long MOST_BYTES = 4 << 20;

    /** The batches that hold the runs of a file. */
    static List<ChunkBatch> of(PlacedFile file, int rank, Grid tiles, List<Atom> arrayTypes) {
        VariableLayout layout = file.layout();
        List<Atom> types = arrayTypes.subList(layout.firstChannel(), layout.firstChannel() + layout.channels());
        Grid grid = gridOf(layout, tiles.unit(), Atom.bytesOf(types));
        Map<Domain, ChunkBatch> batches = new LinkedHashMap<>();
        for (StepRun run : layout.runs()) {
            for (Domain part : grid.cut(layout.toFile(layout.placeOf(run), run))) {
                ChunkBatch batch = batches.computeIfAbsent(
                        grid.steps(part), step -> new ChunkBatch(file, rank, part, new ArrayList<>(), types));
                batch.runs.add(run);
                batches.put(grid.steps(part), new ChunkBatch(file, rank, batch.box.hull(part), batch.runs, types));
            }
        }
        return List.copyOf(batches.values());
    }

    /** Small chunks are gathered towards the shape of a tile, so that a tile is made of few pieces. */
    private static Grid gridOf(VariableLayout layout, Domain tile, int cellBytes) {
        Domain whole = layout.whole();
        Domain block = layout.chunk();
        while (true) {
            int shortest = -1;
            for (int axis = block.dimension() - 1; axis >= 0; axis--) {
                if (block.extent(axis) < whole.extent(axis)
                        && (shortest < 0 || share(block, tile, axis) < share(block, tile, shortest))) {
                    shortest = axis;
                }
            }
            double bytes = (double) block.intersection(whole).orElse(block).cells() * cellBytes;
            if (shortest < 0 || 2 * bytes > MOST_BYTES || (bytes >= LEAST_BYTES && share(block, tile, shortest) >= 1)) {
                return new Grid(block);
            }
            block = block.with(shortest, block.lo(shortest), block.hi(shortest) + block.extent(shortest));
        }
    }

    private static double share(Domain block, Domain tile, int axis) {
        return (double) block.extent(axis) / (double) tile.extent(axis);
    }

    long bytes() {
        return box.cells() * Atom.bytesOf(types);
    }

    /** Where it lies in the array, as far as its first run goes. */
    Domain place() {
        return file.layout().toCube(box, runs.get(0));
    }
}
