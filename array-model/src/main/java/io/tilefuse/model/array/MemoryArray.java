package io.tilefuse.model.array;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.List;

/** An array that is one tile in memory. */
public final class MemoryArray implements TiledArray, TileRef {
    private final CellType cellType;
    private final Domain domain;
    private final Tile tile;

    public MemoryArray(CellType cellType, Domain domain, Tile tile) {
        this.cellType = cellType;
        this.domain = domain;
        this.tile = tile;
    }

    /** Bytes as rasql sees them: a char array with one axis that starts at zero. */
    public static MemoryArray ofBytes(byte[] bytes) {
        Domain domain = Domain.ofExtents(bytes.length);
        return new MemoryArray(Atom.CHAR, domain, new Tile(domain, List.of(new Channel(Atom.CHAR, bytes, null))));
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
        return tile.channels().stream().anyMatch(channel -> channel.present() != null);
    }

    @Override
    public Grid grid() {
        return new Grid(domain);
    }

    @Override
    public List<TileRef> tiles(Domain region) {
        return domain.intersects(region) ? List.of(this) : List.of();
    }

    @Override
    public Domain box() {
        return domain;
    }

    @Override
    public Tile load() {
        return tile;
    }
}
