package io.tilefuse.storage.backup;

import io.tilefuse.storage.catalog.ArrayEntry;
import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.catalog.CollectionEntry;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.entry.TreeRoot;
import io.tilefuse.storage.link.LinkIndex;
import io.tilefuse.storage.snapshot.ArrayVersion;
import io.tilefuse.storage.snapshot.LeasedSnapshot;
import io.tilefuse.storage.tiles.StoredTile;
import java.io.IOException;
import java.util.Optional;

/** Hands all that one version has to a {@link DatabaseSink}, but for the overviews, which follow from the rest. */
public final class Dump {
    private Dump() {}

    public static void of(LeasedSnapshot snapshot, DatabaseSink target, Runnable checkpoint) throws IOException {
        Catalog catalog = snapshot.catalog();
        target.catalog(catalog.nextOid(), catalog.types(), catalog.registry());
        for (CollectionEntry collection : catalog.collections().values()) {
            target.collection(collection.name(), collection.setType());
            for (StoredArray array : snapshot.collection(collection.name()).arrays()) {
                of((ArrayVersion) array, target, checkpoint);
            }
        }
        target.end();
    }

    private static void of(ArrayVersion array, DatabaseSink target, Runnable checkpoint) throws IOException {
        ArrayEntry bare = array.entry()
                .withTiles(TreeRoot.EMPTY, 0)
                .withMetadata(TreeRoot.EMPTY)
                .withOverview(Optional.empty());
        target.array(
                bare.link()
                        .map(link -> bare.withLink(link.with(TreeRoot.EMPTY)))
                        .orElse(bare),
                array.metadata());
        if (array.linkedFiles().isPresent()) {
            LinkIndex index = array.linkedFiles().get();
            for (long n = 0; n < index.size(); n++) {
                checkpoint.run();
                target.linkedFile(index.get(n));
            }
        }
        for (long n = 0; n < array.tileCount(); n++) {
            checkpoint.run();
            StoredTile tile = array.index().get(n);
            target.tile(tile.box(), tile.load());
        }
    }
}
