package io.tilefuse.storage.jdbc;

import io.tilefuse.api.StorageException;
import io.tilefuse.storage.catalog.Catalog;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The DBMS that holds the catalog, the index pages and the tiles. Thread-safe. */
public final class BaseDatabase implements AutoCloseable {
    /** Makes something of a tile's bytes, which can be read only while it runs. */
    public interface BlobReader<T> {
        T read(InputStream bytes) throws IOException;
    }

    private final Stores stores;
    private final Peers peers;
    private final GarbageTable garbage;
    private final Set<Staging> stagings = ConcurrentHashMap.newKeySet();

    public BaseDatabase(Stores stores, Peers peers) {
        this.stores = stores;
        this.peers = peers;
        garbage = new GarbageTable(stores, peers);
    }

    /** The latest catalog. Every store in which it has a tile is known from then on. */
    public Catalog readCatalog() {
        Catalog catalog = stores.catalog().readTogether(() -> "read the catalog", CatalogTables::read);
        stores.reload();
        return catalog;
    }

    public long readVersion() {
        return stores.catalog()
                .read(() -> "read the catalog", sql -> Sql.numbers(sql, "SELECT version FROM head"))
                .get(0);
    }

    /** Returns once all that has been committed to the catalog would survive a crash. */
    public void sync() {
        stores.catalog().sync();
    }

    public byte[] readPage(long id) {
        Backend backend = stores.catalog();
        Supplier<String> name = () -> "index page " + id;
        String select = "SELECT content FROM pages WHERE id = ?";
        return readRow(
                backend,
                id,
                name,
                () ->
                        backend
                                .read(
                                        () -> "read " + name.get(),
                                        sql -> Sql.query(sql, row -> row.getBytes(1), select, id))
                                .stream()
                                .findFirst());
    }

    /** Reads a tile, which any error calls by the given name. */
    public <T> T readTile(int store, long id, Supplier<String> name, BlobReader<T> reader) {
        Backend backend = stores.all().get(store);
        return readRow(
                backend,
                id,
                name,
                () -> backend.readTile(() -> "read " + name.get(), id, bytes -> {
                    try (bytes) {
                        return reader.read(bytes);
                    } catch (IOException damage) {
                        throw new StorageException(name.get() + " is damaged: " + damage.getMessage(), damage);
                    }
                }));
    }

    private <T> T readRow(Backend backend, long id, Supplier<String> name, Supplier<Optional<T>> query) {
        Optional<T> row = query.get();
        if (row.isEmpty()) {
            // A change may be reading what it has only just written.
            stagings.stream().filter(staging -> staging.owns(id)).forEach(Staging::expose);
            row = query.get();
        }
        return row.orElseThrow(() -> new StorageException(name.get() + " is missing from " + backend));
    }

    /** Begins the writes of one transaction. */
    public Staging stage() {
        return new Staging(stores, peers, garbage, stagings);
    }

    public Stores stores() {
        return stores;
    }

    public Peers peers() {
        return peers;
    }

    public GarbageTable garbage() {
        return garbage;
    }

    /** Nobody may commit while this is taken. */
    public IdInventory inventory() {
        return new IdInventory(stores);
    }

    @Override
    public void close() {
        peers.close();
        stores.close();
    }
}
