package io.tilefuse.engine.task;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Supply;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Summary;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.tree.Leaf;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Where a stage gets one supply from: a channel of an array, or the mask of that channel's cells.
 *
 * @param isMask whether it is true where the array has a cell, and not the cell's value
 * @param scanned a region whose cells the stage reads once each, and which is too large to be worth caching
 */
public record Feed(TiledArray array, int channel, Atom type, boolean isMask, Optional<Domain> scanned) {
    public Feed(TiledArray array, int channel, Atom type, boolean isMask) {
        this(array, channel, type, isMask, Optional.empty());
    }

    public static Feed of(Leaf leaf) {
        if (leaf instanceof Leaf.Values values) {
            return new Feed(values.array(), values.channel(), values.type(), false);
        }
        if (leaf instanceof Leaf.Presence presence) {
            return new Feed(presence.array(), presence.channel(), Atom.BOOL, true);
        }
        return new Feed(new Solid(leaf.domain()), 0, Atom.BOOL, true);
    }

    /** Stands for a stage that is not run, because it lies outside every footprint. */
    public static Feed unread(Supply supply) {
        return new Feed(new Solid(supply.domain()), 0, supply.type(), false);
    }

    /** False if all that it tells is whether a place lies in a domain. */
    public boolean hasCells() {
        return !(array instanceof Solid);
    }

    /** Whether a task that reads this footprint is the only one to want the tile. */
    boolean isForOneTask(TileRef tile, Supplier<Optional<Domain>> footprint) {
        return array instanceof Pipelined
                || scanned.flatMap(tile.box()::intersection)
                        .flatMap(wanted -> footprint.get().filter(own -> own.contains(wanted)))
                        .isPresent();
    }

    /** The bits of the value, if the tile is known to have only one without being read. */
    OptionalLong constantIn(TileRef tile) {
        if (isMask && !array.hasHoles()) {
            return OptionalLong.of(1);
        }
        if (tile.summaries().isEmpty()) {
            return OptionalLong.empty();
        }
        Summary summary = tile.summaries().get(channel);
        if (summary.count() == 0) {
            return OptionalLong.of(0);
        }
        if (summary.count() < tile.box().cells()
                || (!isMask && (summary.nans() > 0 || summary.min() != summary.max()))) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(isMask ? 1 : summary.min());
    }

    /** The cells in a tile, or just one if they are all the same. */
    Channel read(TileRef tile, Function<TileRef, Tile> loader) {
        OptionalLong constant = constantIn(tile);
        if (constant.isPresent()) {
            return Channel.filled(type, 1, constant.getAsLong());
        }
        Channel cells = loader.apply(tile).channel(channel);
        if (!isMask) {
            return cells;
        }
        byte[] present = cells.present();
        return present == null ? Channel.filled(type, 1, 1) : new Channel(type, present, null);
    }

    /** An array that has a cell everywhere in its domain, and of which only that is ever asked. */
    private record Solid(Domain domain) implements TiledArray, TileRef {
        @Override
        public CellType cellType() {
            return Atom.BOOL;
        }

        @Override
        public boolean hasHoles() {
            return false;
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
            return new Tile(domain, List.of(Channel.filled(Atom.BOOL, Math.toIntExact(domain.cells()), 1)));
        }
    }
}
