package io.tilefuse.engine.run;

import io.tilefuse.model.CellType;
import io.tilefuse.model.Domain;
import io.tilefuse.model.Grid;
import io.tilefuse.model.StructType;
import io.tilefuse.model.Tile;
import io.tilefuse.model.TileRef;
import io.tilefuse.model.TiledArray;
import io.tilefuse.model.plan.Stage;
import java.util.function.Supplier;

/** The outputs of a stage, as an array that later stages read like any other. */
abstract class Intermediate implements TiledArray {
    private final CellType cellType;
    private final Domain domain;
    private final Grid grid;

    Intermediate(Stage stage, Domain domain, Grid grid) {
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

    /** A box whose cells are got when they are asked for. */
    record Block(Domain box, Supplier<Tile> cells) implements TileRef {
        @Override
        public Tile load() {
            return cells.get();
        }
    }
}
