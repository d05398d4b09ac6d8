package io.tilefuse.engine.run;

import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.engine.task.Intermediate;
import io.tilefuse.engine.task.StageRunner;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Outputs that are computed once, on all threads, before anything reads them. They are held in memory or spilled. */
final class Materialised extends Intermediate {
    private final Domain steps;
    private final TileRef[] blocks;
    private boolean onDisk;

    /** Computes the region, into the spool if there is one. */
    Materialised(Stage stage, StageRunner runner, Domain region, Workers workers, Optional<Spool> spill) {
        super(stage, region, runner.grid());
        List<Domain> boxes = grid().cut(region);
        TileRef[] computed = new TileRef[boxes.size()];
        runner.computeAll(
                boxes,
                workers,
                (tile, n) -> computed[n] = TileRef.of(
                        boxes.get(n),
                        spill.<Supplier<Tile>>map(spool -> SpilledTile.of(tile, spool))
                                .orElse(() -> tile)));
        this.steps = grid().steps(region);
        this.blocks = computed;
        this.onDisk = spill.isPresent();
    }

    boolean isInMemory() {
        return !onDisk;
    }

    /** Moves the cells out of memory. Nothing may be reading them. */
    void spill(Spool spool) {
        if (!onDisk) {
            Arrays.setAll(blocks, n -> TileRef.of(blocks[n].box(), SpilledTile.of(blocks[n].load(), spool)));
            onDisk = true;
        }
    }

    @Override
    protected TileRef window(Domain part) {
        return blocks[(int) steps.offsetOf(grid().steps(part).origin())];
    }
}
