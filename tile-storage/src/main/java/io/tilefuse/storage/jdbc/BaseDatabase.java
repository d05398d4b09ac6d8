package io.tilefuse.storage.jdbc;

import io.tilefuse.storage.StorageException;
import io.tilefuse.storage.catalog.Catalog;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.SQLException;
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
    private final Set<Staging> stagings = ConcurrentHashMap.newKeySet();

    private BaseDatabase(Backend backend) {
        this.backend = backend;
        connections = new Connections(backend);
    }

    /** Opens or creates an embedded database. */
    public static BaseDatabase inFolder(Path folder, Duration lockWait) {
        return new BaseDatabase(H2Folder.open(folder, lockWait));
    }

    public Catalog readCatalog() {
        return connections.transact(() -> "open the database", CatalogTables::read);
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
                connections.transact(() -> "read " + name.get(), connection -> Sql.query(connection, reader, sql, id));
        List<T> rows = query.get();
        if (rows.isEmpty()) {
            stagings.forEach(Staging::flush); // a change may be reading what it has only just written
            rows = query.get();
        }
        if (rows.isEmpty()) {
            throw new StorageException(name.get() + " is missing from the database");
        }
        return rows.get(0);
    }

    /** Begins the writes of one change. */
    public Staging stage() {
        try {
            Staging staging = new Staging(backend, connections, stagings::remove);
            stagings.add(staging);
            return staging;
        } catch (SQLException failure) {
            throw Sql.failure("begin a change", failure);
        }
    }

    public GarbageTable garbage() {
        return new GarbageTable(backend, connections);
    }

    @Override
    public void close() {
        connections.close();
    }
}
