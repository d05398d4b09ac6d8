package io.tilefuse.engine.task;

import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.TiledArray;
import io.tilefuse.model.type.CellType;
import io.tilefuse.model.type.StructType;

/** The outputs of a stage, as an array that later stages read like any other. */
public abstract class Intermediate implements TiledArray {
    private final CellType cellType;
    private final Domain domain;
    private final Grid grid;

    public Intermediate(Stage stage, Domain domain, Grid grid) {
        this.cellType = StructType.numbered(stage.outputTypes());
        this.domain = domain;
        this.grid = grid;
    }

    @Override
    public final CellType cellType() {
        return cellType;
    }

    @Override
    public final Domain domain() {
        return domain;
    }

    @Override
    public final boolean hasHoles() {
        return false;
    }

    @Override
    public final Grid grid() {
        return grid;
    }
}
