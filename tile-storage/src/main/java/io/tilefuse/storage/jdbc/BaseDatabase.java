package io.tilefuse.storage.jdbc;

import io.tilefuse.storage.StorageException;
import io.tilefuse.storage.catalog.Catalog;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The DBMS that holds the catalog, the index pages and the tiles. Thread-safe. */
public final class BaseDatabase implements AutoCloseable {
    /** Makes something of a tile's bytes, which can be read only while it runs. */
    public interface BlobReader<T> {
        T read(InputStream bytes) throws IOException;
    }

    private final Backend backend;
    private final Connections connections;
    private final GarbageTable garbage;
    private final Set<Staging> stagings = ConcurrentHashMap.newKeySet();

    BaseDatabase(Backend backend) {
        this.backend = backend;
        connections = new Connections(backend);
        garbage = new GarbageTable(backend, connections);
    }

    /** Opens or creates an embedded database. */
    public static BaseDatabase inFolder(Path folder, Duration lockWait) {
        return new BaseDatabase(H2Folder.open(folder, lockWait));
    }

    /** Whether a folder holds a database. */
    public static boolean isIn(Path folder) {
        return Files.exists(H2Folder.dataFile(folder));
    }

    public Catalog readCatalog() {
        return connections.read(() -> "open the database", CatalogTables::read);
    }

    public long readVersion() {
        return connections
                .read(() -> "read the catalog", sql -> Sql.numbers(sql, "SELECT version FROM head"))
                .get(0);
    }

    /** Returns once all that has been committed would survive a crash. */
    public void sync() {
        connections.write("sync the database", sql -> {
            backend.sync(sql);
            return true;
        });
    }

    public byte[] readPage(long id) {
        return readRow(() -> "index page " + id, "SELECT content FROM pages WHERE id = ?", id, row -> row.getBytes(1));
    }

    /** Reads a tile, which any error calls by the given name. */
    public <T> T readTile(long id, Supplier<String> name, BlobReader<T> reader) {
        return readRow(name, "SELECT content FROM tiles WHERE id = ?", id, row -> {
            try (InputStream bytes = row.getBinaryStream(1)) {
                return reader.read(bytes);
            } catch (IOException damage) {
                throw new StorageException(name.get() + " is damaged: " + damage.getMessage(), damage);
            }
        });
    }

    private <T> T readRow(Supplier<String> name, String sql, long id, Sql.RowReader<T> reader) {
        Supplier<List<T>> query = () ->
                connections.read(() -> "read " + name.get(), connection -> Sql.query(connection, reader, sql, id));
        List<T> rows = query.get();
        if (rows.isEmpty()) {
            // A change may be reading what it has only just written.
            stagings.stream().filter(staging -> staging.owns(id)).forEach(Staging::flush);
            rows = query.get();
        }
        if (rows.isEmpty()) {
            throw new StorageException(name.get() + " is missing from the database");
        }
        return rows.get(0);
    }

    /** Begins the writes of one transaction. */
    public Staging stage() {
        return new Staging(backend, connections, garbage, stagings);
    }

    public GarbageTable garbage() {
        return garbage;
    }

    /** Nobody may commit while this is taken. */
    public Inventory inventory() {
        return new Inventory(connections);
    }

    void disconnect() {
        connections.close();
    }

    @Override
    public void close() {
        disconnect();
        backend.close();
    }
}
