package io.tilefuse.engine.run;

import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.engine.task.Intermediate;
import io.tilefuse.engine.task.StageRunner;
import io.tilefuse.model.array.TileSpill;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.TileRef;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Outputs that are computed once, on all threads, before anything reads them. They are held in memory or spilled. */
final class Materialised extends Intermediate {
    private final Domain steps;
    private final TileRef[] blocks;
    private boolean onDisk;

    /** Computes the region, into the spill if there is one. */
    Materialised(Stage stage, StageRunner runner, Domain region, Workers workers, Optional<TileSpill> spill) {
        super(stage, region, runner.grid());
        List<Domain> boxes = grid().cut(region);
        TileRef[] computed = new TileRef[boxes.size()];
        runner.computeAll(
                boxes,
                workers,
                (tile, n) -> computed[n] = spill.map(disk -> TileRef.of(boxes.get(n), disk.keep(tile)))
                        .orElseGet(() -> TileRef.of(boxes.get(n), () -> tile)));
        this.steps = grid().steps(region);
        this.blocks = computed;
        this.onDisk = spill.isPresent();
    }

    boolean isInMemory() {
        return !onDisk;
    }

    /** Moves the cells out of memory. Nothing may be reading them. */
    void spill(TileSpill disk) {
        if (!onDisk) {
            Arrays.setAll(blocks, n -> TileRef.of(blocks[n].box(), disk.keep(blocks[n].load())));
            onDisk = true;
        }
    }

    @Override
    protected TileRef window(Domain part) {
        return blocks[(int) steps.offsetOf(grid().steps(part).origin())];
    }
}
