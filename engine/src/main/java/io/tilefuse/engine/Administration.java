package io.tilefuse.engine;

import io.tilefuse.api.support.Internal;
import io.tilefuse.storage.Claim;
import io.tilefuse.storage.Store;
import io.tilefuse.storage.backup.BackupFormat;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.location.Location;
import io.tilefuse.storage.location.StoreAddress;
import io.tilefuse.storage.location.StoreSize;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.UnaryOperator;

/** What the command and the server ask of storage beyond the public API. They never see a {@link Store} itself. */
@Internal
public final class Administration {
    private final Store store;

    Administration(Store store) {
        this.store = store;
    }

    /** Whether there is a database, so that opening it would not create one. */
    public static boolean exists(Location location) {
        return Store.exists(location);
    }

    /** Whether a file begins as a {@link Database#backup} does. */
    public static boolean isBackup(Path file) throws IOException {
        return BackupFormat.isBackup(file);
    }

    public static void compact(Location location) {
        Store.compact(location, Database.LOCK_WAIT);
    }

    /** Makes a folder that has lost its latest writes fit to be opened, with what is left. */
    public static void salvage(Path folder) {
        Store.salvage(folder, Database.LOCK_WAIT);
    }

    /** A few texts by name that belong to no array, such as a server's users. Reading them is cheap. */
    public SortedMap<String, String> registry() {
        return store.registry();
    }

    /** A number that grows with each commit. Reading it is cheap. */
    public long revision() {
        return store.revision();
    }

    /** Sets an entry of the {@link #registry} durably, or removes it. */
    public void register(String key, Optional<String> value) {
        store.write(Claim.NOTHING, () -> {}, change -> {
            change.register(key, value);
            return key;
        });
    }

    /** The text that holds the styles of a collection's or a view's maps. */
    public Optional<String> styles(String name) {
        try (Snapshot snapshot = store.snapshot()) {
            return snapshot.styles(name);
        }
    }

    /** Replaces or removes that text durably. The edit runs again if another has come between. */
    public void editStyles(String name, UnaryOperator<Optional<String>> edit) {
        store.write(Claim.NOTHING, () -> {}, change -> {
            change.setStyles(name, edit.apply(change.base().styles(name)));
            return name;
        });
    }

    /** The stores in PostgreSQL over which tiles are dealt, by number. A folder has none. */
    public List<StoreAddress> stores() {
        return store.stores();
    }

    /** Deals new tiles over one more store. If it is a store of this database already, this notes its new URL. */
    public StoreAddress addStore(Location location) {
        return store.addStore(location);
    }

    /** Takes a store over from the catalog of which this one is a restored copy. That one can then only read it. */
    public StoreAddress attachStore(Location location) {
        return store.attachStore(location);
    }

    public StoreSize sizeOf(StoreAddress address) {
        return store.sizeOf(address);
    }
}
