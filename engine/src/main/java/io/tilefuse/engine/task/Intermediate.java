package io.tilefuse.engine.task;

import io.tilefuse.api.type.StructType;
import io.tilefuse.model.array.WindowedArray;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.TileRef;
import java.util.List;

/** The outputs of a stage, as an array that later stages read like any other. */
public abstract class Intermediate extends WindowedArray {
    private final Grid grid;

    public Intermediate(Stage stage, Domain domain, Grid grid) {
        super(StructType.numbered(stage.outputTypes()), domain);
        this.grid = grid;
    }

    @Override
    protected final Grid windowsOf(Domain region) {
        return grid;
    }

    /** A task goes through its list many times, so each block is looked up once. */
    @Override
    public final List<TileRef> tiles(Domain region) {
        return List.copyOf(super.tiles(region));
    }
}
