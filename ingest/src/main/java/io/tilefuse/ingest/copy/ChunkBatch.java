package io.tilefuse.ingest.copy;

import io.tilefuse.api.type.Atom;
import io.tilefuse.ingest.join.SourceVariable;
import io.tilefuse.ingest.join.VariablePlacement;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Tile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Whole chunks of one source that are read together.
 *
 * @param box in the file, with its axes in the array's order
 * @param slabs those that it holds cells of
 */
record ChunkBatch(VariablePlacement placement, Domain box, List<StepRun> slabs) {
    private static final long LEAST_BYTES = 512 << 10;
    private static final long MOST_BYTES = 4 << 20;

    /** The blocks that hold the slabs of one source. */
    static List<ChunkBatch> holding(List<StepRun> slabs, Grid tiles) {
        VariablePlacement placement = slabs.get(0).placement();
        Grid grid = gridOf(placement, tiles.unit());
        Map<Domain, ChunkBatch> blocks = new LinkedHashMap<>();
        for (StepRun slab : slabs) {
            for (Domain part : grid.cut(slab.from())) {
                ChunkBatch block = blocks.computeIfAbsent(
                        grid.steps(part), step -> new ChunkBatch(placement, part, new ArrayList<>()));
                block.slabs.add(slab);
                blocks.put(grid.steps(part), new ChunkBatch(placement, block.box.hull(part), block.slabs));
            }
        }
        return List.copyOf(blocks.values());
    }

    /** Small chunks are gathered towards the shape of a tile, so that a tile is made of few pieces. */
    private static Grid gridOf(VariablePlacement placement, Domain tile) {
        SourceVariable source = placement.source();
        Domain whole = placement.inCubeOrder(source.domain());
        Domain block = placement.inCubeOrder(source.chunks().unit());
        while (true) {
            int shortest = -1;
            for (int axis = block.dimension() - 1; axis >= 0; axis--) {
                if (block.hi(axis) < whole.hi(axis)
                        && (shortest < 0 || share(block, tile, axis) < share(block, tile, shortest))) {
                    shortest = axis;
                }
            }
            double bytes = (double) block.intersection(whole).orElse(block).cells()
                    * source.cellType().bytes();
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
        return box.cells() * placement.source().cellType().bytes();
    }

    /** The cells, in the array's axis order and types. */
    Tile read(List<Atom> arrayTypes) {
        Domain inFile = placement.inFileOrder(box);
        Tile cells = Canvas.read(placement.source().cells(), inFile);
        long[] own = inFile.strides();
        long[] strides = placement.ownAxes().stream()
                .mapToLong(axis -> axis < 0 ? 0 : own[axis])
                .toArray();
        return new Tile(
                box,
                IntStream.range(0, placement.channels())
                        .mapToObj(n -> AxisReordering.of(
                                cells.channel(n), strides, box, arrayTypes.get(placement.firstChannel() + n)))
                        .toList());
    }
}
