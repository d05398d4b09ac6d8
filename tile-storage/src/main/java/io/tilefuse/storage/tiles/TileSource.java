package io.tilefuse.storage.tiles;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.Summary;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.storage.entry.LeafFormat;
import io.tilefuse.storage.jdbc.Staging;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** What all tiles of one array have in common. It makes them from cells, and from the pages of the index. */
public record TileSource(TileStore store, long oid, List<Atom> channels) implements LeafFormat<StoredTile> {
    /** Puts the cells of a box in the store of the given number, unless they are all holes. */
    public Optional<StoredTile> write(
            int number, Domain box, Tile tile, Layout.Compression compression, Staging staging) {
        List<Atom> types = tile.channels().stream().map(Channel::type).toList();
        if (!types.equals(channels)
                || !Arrays.equals(box.extents(), tile.shape().extents())) {
            throw new IllegalArgumentException(
                    types + " over " + tile.shape() + " is not " + channels + " over " + box);
        }
        List<Summary> summaries = tile.channels().stream().map(Summaries::of).toList();
        if (summaries.stream().allMatch(summary -> summary.count() == 0)) {
            return Optional.empty();
        }
        long id = staging.newId();
        boolean constant = summaries.stream()
                .allMatch(summary ->
                        summary.count() == tile.cells() && summary.nans() == 0 && summary.min() == summary.max());
        long storedBytes =
                constant ? 0 : store.write(number, id, withoutFullMasks(tile, summaries), compression, staging);
        return Optional.of(new StoredTile(this, number, id, box, storedBytes, summaries));
    }

    private static Tile withoutFullMasks(Tile tile, List<Summary> summaries) {
        List<Channel> lean = new ArrayList<>();
        for (int n = 0; n < summaries.size(); n++) {
            Channel channel = tile.channel(n);
            lean.add(
                    summaries.get(n).count() == tile.cells()
                            ? new Channel(channel.type(), channel.values(), null)
                            : channel);
        }
        return new Tile(tile.shape(), lean);
    }

    @Override
    public void write(RecordWriter out, StoredTile tile) {
        out.number(tile.store()).number(tile.id()).domain(tile.box()).number(tile.storedBytes());
        out.list(
                tile.summaries(),
                summary -> out.number(summary.count())
                        .number(summary.nans())
                        .number(summary.min())
                        .number(summary.max())
                        .number(summary.sum()));
    }

    @Override
    public StoredTile read(RecordReader in) {
        return new StoredTile(
                this,
                in.count(),
                in.number(),
                in.domain(),
                in.number(),
                in.list(() -> new Summary(in.count(), in.count(), in.number(), in.number(), in.number())));
    }
}
