package io.tilefuse.engine.ingest.move;

import io.tilefuse.engine.ingest.plan.Placement.Step;
import io.tilefuse.engine.ingest.plan.SourceFile;
import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TiledArray;
import io.tilefuse.storage.ArrayWriter;
import io.tilefuse.storage.StoredArray;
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
 *
 * @param memory about how many bytes open tiles may take. Chunks being decoded take up to three times as much
 */
public record Mover(Workers workers, long memory) {
    /** A block exists packed, unpacked and as cells. */
    static final int COPIES = 3;

    /** Waits for the memory to move these steps, and measures progress against them. */
    public void begin(List<Step> steps) {
        double values = steps.stream()
                .mapToDouble(
                        step -> (double) step.box().cells() * step.placement().channels())
                .sum();
        // A value counts when it is read, and again when it is delivered.
        workers.ticket().reserve((1 + COPIES) * Math.min((double) memory, values * Long.BYTES), 2 * values);
    }

    /** Counts some values as moved, which is also a chance to stop. */
    void advance(long values) {
        workers.ticket().throwIfStopped();
        workers.ticket().meter().visit(values);
    }

    public static Domain hull(List<Step> steps) {
        return steps.stream().map(Step::box).reduce(Domain::hull).orElseThrow();
    }

    /** Puts those of the writer's tiles that the steps meet. */
    public void write(List<Step> steps, ArrayWriter writer) {
        StoredArray before = writer.before();
        move(Slab.of(steps, Step::box), before, writer.boxes(), writer::put);
    }

    /** Compares steps with the cells that an array has at their places. */
    public Differences compare(
            List<Step> steps, Function<Step, Domain> place, TiledArray array, List<Integer> joinedAxes) {
        Differences differences = new Differences(array, joinedAxes);
        List<Slab> slabs = Slab.of(steps, place);
        slabs.stream()
                .map(Slab::to)
                .reduce(Domain::hull)
                .ifPresent(region -> move(slabs, array, array.grid().cut(region), differences::note));
        return differences;
    }

    private void move(List<Slab> slabs, TiledArray array, List<Domain> boxes, BiConsumer<Domain, Tile> sink) {
        new Recutting(this, array, boxes, array.grid(), sink).run(slabs, blocks(slabs, array.grid()));
    }

    /** File by file, so that few are open, and otherwise in the order of the tiles. */
    private static List<Block> blocks(List<Slab> slabs, Grid tiles) {
        Comparator<Block> byTile = Comparator.comparing(
                block -> tiles.steps(block.slabs().get(0).carry(block.box())).origin(), Arrays::compare);
        Map<SourceFile, List<Block>> byFile = new LinkedHashMap<>();
        slabs.stream()
                .collect(Collectors.groupingBy(Slab::placement, LinkedHashMap::new, Collectors.toList()))
                .forEach((placement, own) -> byFile.computeIfAbsent(
                                placement.source().file(), file -> new ArrayList<>())
                        .addAll(Block.holding(own, tiles)));
        byFile.values().forEach(blocks -> blocks.sort(byTile));
        return byFile.values().stream()
                .sorted(Comparator.comparing(blocks -> blocks.get(0), byTile))
                .flatMap(List::stream)
                .toList();
    }
}
