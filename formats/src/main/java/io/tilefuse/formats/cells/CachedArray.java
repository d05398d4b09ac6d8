package io.tilefuse.formats.cells;

import io.tilefuse.model.LazyLists;
import io.tilefuse.model.array.ReadPlan;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.List;

/** The chunks of one open file, for a reader that cuts across them. Without a plan, it keeps those loaded last. */
public final class CachedArray extends DerivedArray {
    public CachedArray(TiledArray source) {
        this(source, new RecentValues<>(Tile::bytes));
    }

    private CachedArray(TiledArray source, RecentValues<Domain, Tile> recent) {
        super(source, source.cellType(), source.hasHoles(), tile -> recent.get(tile.box(), tile::load));
    }

    @Override
    public boolean decodesTiles() {
        return true;
    }

    @Override
    public TiledArray readBy(ReadPlan plan) {
        KeptChunks kept = new KeptChunks(plan);
        return new DerivedArray(this, cellType(), hasHoles(), TileRef::load) {
            @Override
            public boolean decodesTiles() {
                return true;
            }

            @Override
            public List<TileRef> tiles(Domain region) {
                return LazyLists.mapped(super.tiles(region), chunk -> {
                    Domain part = chunk.box().intersection(region).orElseThrow();
                    return TileRef.of(part, () -> kept.take(needOf(chunk, plan), part, () -> false));
                });
            }
        };
    }

    private KeptChunks.ChunkNeed needOf(TileRef chunk, ReadPlan plan) {
        long number = grid().steps(domain()).offsetOf(grid().steps(chunk.box()).origin());
        return new KeptChunks.ChunkNeed(domain(), number, chunk.box(), plan.cellsTakenOf(chunk.box()), chunk::load);
    }
}
