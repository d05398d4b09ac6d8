package io.tilefuse.engine.task;

import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.ChannelPool;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/** Outputs that are never kept: the task that reads a region computes it, and has it while it is still in cache. */
public final class Pipelined extends Intermediate {
    private final StageRunner runner;
    private final boolean condenses;

    public Pipelined(Stage stage, StageRunner runner) {
        super(stage, stage.domain(), runner.grid());
        this.runner = runner;
        this.condenses = stage.condenses();
    }

    /** A plan that goes to a cluster reuses nothing, so its pipelines are of the stages' own runners. */
    public TaskRunner runner() {
        return (TaskRunner) runner;
    }

    boolean condenses() {
        return condenses;
    }

    Optional<Sweep> sweep() {
        return runner.sweep();
    }

    /** Computes any box, in the arrays of the pool. */
    Tile compute(Domain box, ChannelPool pool) {
        return runner.compute(box, pool);
    }

    /** The parts in which a region is computed. */
    List<Domain> blocks(Domain region) {
        return region.intersection(domain()).map(grid()::cut).orElse(List.of());
    }

    @Override
    protected TileRef window(Domain box) {
        return new TileRef() {
            @Override
            public Domain box() {
                return box;
            }

            @Override
            public Tile load() {
                return runner.compute(box);
            }

            @Override
            public Tile borrow(ChannelPool pool, IntPredicate wanted) {
                return runner.compute(box, pool);
            }
        };
    }
}
