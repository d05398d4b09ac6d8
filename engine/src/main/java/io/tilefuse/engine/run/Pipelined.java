package io.tilefuse.engine.run;

import io.tilefuse.model.Domain;
import io.tilefuse.model.TileRef;
import io.tilefuse.model.plan.Stage;
import java.util.List;

/** Outputs that are never kept: the task that reads a region computes it, and has it while it is still in cache. */
final class Pipelined extends Intermediate {
    private final StageRunner runner;

    Pipelined(Stage stage, StageRunner runner) {
        super(stage, stage.domain(), runner.grid());
        this.runner = runner;
    }

    @Override
    public List<TileRef> tiles(Domain region) {
        return region.intersection(domain()).map(grid()::cut).orElse(List.of()).stream()
                .<TileRef>map(box -> new Block(box, () -> runner.compute(box)))
                .toList();
    }
}
