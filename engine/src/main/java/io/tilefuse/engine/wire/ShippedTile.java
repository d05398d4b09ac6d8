package io.tilefuse.engine.wire;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Summary;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.storage.TileAddress;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One tile in a parcel. */
public sealed interface ShippedTile extends Serializable {
    TileRef open(Function<TileAddress, TileRef> reader);

    /** The cells that it adds to the parcel. */
    default long bytes() {
        return 0;
    }

    /** Sends the cells themselves, of a tile that no executor could fetch and of which a region is needed. */
    static ShippedTile carrying(TileRef tile, List<Atom> channels, Domain region) {
        List<Summary> summaries = List.copyOf(tile.summaries());
        if (summaries.isEmpty()) {
            Domain part = tile.box().intersection(region).orElseThrow();
            return new Cells(part, summaries, PackedTile.of(Tiles.crop(tile.load(), tile.box(), part)));
        }
        boolean uniform = summaries.stream()
                .allMatch(summary ->
                        summary.count() == tile.box().cells() && summary.nans() == 0 && summary.min() == summary.max());
        return uniform
                ? new Uniform(tile.box(), summaries, List.copyOf(channels))
                : new Cells(tile.box(), summaries, PackedTile.of(tile.load()));
    }

    /** A tile that the executor reads from its store. */
    record Stored(TileAddress address) implements ShippedTile {
        @Override
        public TileRef open(Function<TileAddress, TileRef> reader) {
            return reader.apply(address);
        }
    }

    /** A part of a literal, an upload, a mask or an earlier stage's outputs. */
    record Cells(Domain box, List<Summary> summaries, PackedTile cells) implements ShippedTile {
        @Override
        public TileRef open(Function<TileAddress, TileRef> reader) {
            Tile tile = cells.unpack();
            return new Summarised(box, summaries, () -> tile);
        }

        @Override
        public long bytes() {
            return cells.bytes().length;
        }
    }

    /** A tile whose summaries say all, as most of a polygon's mask is. */
    record Uniform(Domain box, List<Summary> summaries, List<Atom> channels) implements ShippedTile {
        @Override
        public TileRef open(Function<TileAddress, TileRef> reader) {
            return new Summarised(
                    box,
                    summaries,
                    () -> new Tile(
                            box,
                            IntStream.range(0, channels.size())
                                    .mapToObj(n -> Channel.filled(
                                            channels.get(n),
                                            (int) box.cells(),
                                            summaries.get(n).min()))
                                    .toList()));
        }
    }

    /** What a carried tile becomes when it has arrived. */
    record Summarised(Domain box, List<Summary> summaries, Supplier<Tile> cells) implements TileRef {
        @Override
        public Tile load() {
            return cells.get();
        }
    }
}
