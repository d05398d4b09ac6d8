package io.tilefuse.optimizer.map;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.tile.TiledArray;
import io.tilefuse.model.type.CellType;
import java.util.List;
import java.util.function.BiConsumer;

/** An array that holds no cells: each tile is a box of the region asked for, painted on zeros when it is loaded. */
final class Painted implements TiledArray {
    private static final long SIDE = 256;

    private final CellType cellType;
    private final Domain domain;
    private final BiConsumer<Domain, Tile> painter;

    /** The domain has one axis or two. */
    Painted(CellType cellType, Domain domain, BiConsumer<Domain, Tile> painter) {
        this.cellType = cellType;
        this.domain = domain;
        this.painter = painter;
    }

    @Override
    public CellType cellType() {
        return cellType;
    }

    @Override
    public Domain domain() {
        return domain;
    }

    @Override
    public boolean hasHoles() {
        return false;
    }

    @Override
    public Grid grid() {
        return new Grid(domain.dimension() == 1 ? Domain.ofExtents(SIDE * SIDE) : Domain.ofExtents(SIDE, SIDE));
    }

    @Override
    public List<TileRef> tiles(Domain region) {
        return domain.intersection(region).map(grid()::cut).orElse(List.of()).stream()
                .<TileRef>map(box -> new TileRef() {
                    @Override
                    public Domain box() {
                        return box;
                    }

                    @Override
                    public Tile load() {
                        Tile tile = Tile.allocate(cellType.channels(), box);
                        painter.accept(box, tile);
                        return tile;
                    }
                })
                .toList();
    }
}
