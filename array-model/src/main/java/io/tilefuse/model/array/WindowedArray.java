package io.tilefuse.model.array;

import io.tilefuse.api.type.CellType;
import io.tilefuse.model.LazyLists;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.TileRef;
import java.util.List;

/**
 * An array without holes that needs no index of its tiles. It cuts each region into windows, and supplies a tile for
 * each. If their cells are made when they are loaded, a reader pays only for those that it wants.
 */
public abstract class WindowedArray implements TiledArray {
    private final CellType cellType;
    private final Domain domain;

    protected WindowedArray(CellType cellType, Domain domain) {
        this.cellType = cellType;
        this.domain = domain;
    }

    /** How a part of the domain is cut. */
    protected abstract Grid windowsOf(Domain region);

    /** A tile that holds one box of {@link #windowsOf}. */
    protected abstract TileRef window(Domain box);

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
        return windowsOf(domain);
    }

    @Override
    public List<TileRef> tiles(Domain region) {
        return domain.intersection(region)
                .map(wanted -> LazyLists.mapped(windowsOf(wanted).cut(wanted), this::window))
                .orElse(List.of());
    }
}
