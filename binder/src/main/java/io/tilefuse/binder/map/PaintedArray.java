package io.tilefuse.binder.map;

import io.tilefuse.api.type.CellType;
import io.tilefuse.model.array.WindowedArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.function.BiConsumer;

/** An array whose windows are painted on zeros. */
final class PaintedArray extends WindowedArray {
    private static final long SIDE = 256;

    private final BiConsumer<Domain, Tile> painter;

    /** The domain has one axis or two. */
    PaintedArray(CellType cellType, Domain domain, BiConsumer<Domain, Tile> painter) {
        super(cellType, domain);
        this.painter = painter;
    }

    @Override
    protected Grid windowsOf(Domain region) {
        return new Grid(region.dimension() == 1 ? Domain.ofExtents(SIDE * SIDE) : Domain.ofExtents(SIDE, SIDE));
    }

    @Override
    protected TileRef window(Domain box) {
        return TileRef.of(box, () -> {
            Tile tile = Tile.allocate(cellType().channels(), box);
            painter.accept(box, tile);
            return tile;
        });
    }
}
