package io.tilefuse.storage.h2;

import io.tilefuse.api.StorageException;
import io.tilefuse.model.FileErrors;
import io.tilefuse.storage.jdbc.Alone;
import io.tilefuse.storage.jdbc.BaseDatabase;
import io.tilefuse.storage.jdbc.Schema;
import io.tilefuse.storage.jdbc.Sql;
import io.tilefuse.storage.jdbc.Stores;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/**
 * An embedded H2 database in a folder, which one process uses at a time.
 *
 * <p>The format's version is in a file of its own, because H2 writes to a database merely by opening it. That file is
 * written last, so a folder without it is one whose creation has yet to be finished.
 */
public final class H2Folder implements AutoCloseable {

    private static final String FORMAT_FILE = "tilefuse.format";

    private static final int COMMITS_TO_SETTLE = 3;

    private final H2File file;
    private final FolderLock lock;
    private final AtomicLong syncsWanted = new AtomicLong();
    private long syncsDone;

    private H2Folder(H2File file, FolderLock lock) {
        this.file = file;
        this.lock = lock;
    }

    /** Opens the database in a folder, or creates it. */
    public static BaseDatabase openDatabase(Path folder, Duration lockWait) {
        return databaseOver(new Connections(open(folder, lockWait)));
    }

    static BaseDatabase databaseOver(Connections connections) {
        return new BaseDatabase(Stores.only(connections), new Alone());
    }

    public static boolean hasDatabase(Path folder) {
        return Files.exists(dataFile(folder));
    }

    static H2Folder open(Path given, Duration lockWait) {
        Path folder = given.toAbsolutePath();
        String path = folder.resolve("tilefuse").toString().replace(File.separatorChar, '/');
        if (path.contains(";") || path.contains("\\")) {
            throw new StorageException("cannot keep a database in " + folder
                    + ": its path has a ';' or a '\\'. Choose another folder, or use a symbolic link to this one.");
        }
        try {
            if (Files.exists(folder) && !Files.isDirectory(folder)) {
                throw new StorageException("cannot keep a database in " + folder + ": it is a file, not a folder");
            }
            Files.createDirectories(folder);
            isCreated(folder); // refuses another format before the lock file touches the folder
            return new H2Folder(new H2File(path), FolderLock.acquire(folder, lockWait)).created(folder);
        } catch (IOException failure) {
            throw new StorageException(
                    "cannot open the database in " + folder + ": " + FileErrors.reason(failure), failure);
        } catch (SQLException failure) {
            throw new StorageException("cannot open the database in " + folder + ": " + failure.getMessage(), failure);
        }
    }

    static Path dataFile(Path folder) {
        return folder.resolve("tilefuse.mv.db");
    }

    private static boolean isCreated(Path folder) throws IOException {
        Path file = folder.resolve(FORMAT_FILE);
        if (!Files.exists(file)) {
            return false;
        }
        Schema.requireFormat(Files.readString(file).strip(), folder);
        return true;
    }

    private H2Folder created(Path folder) throws IOException, SQLException {
        try {
            if (!isCreated(folder)) {
                try (Connection connection = file.create()) {
                    Schema.createTiles(connection, "BLOB");
                    Sql.update(connection, "CREATE TABLE IF NOT EXISTS sweeps AS SELECT CAST(0 AS BIGINT) AS commits");
                    Schema.createCatalog(connection);
                    connection.commit();
                    sync(connection);
                }
                Path draft = folder.resolve(FORMAT_FILE + ".new");
                Files.writeString(draft, Schema.FORMAT + "\n", StandardOpenOption.CREATE, StandardOpenOption.SYNC);
                Files.move(draft, folder.resolve(FORMAT_FILE), StandardCopyOption.ATOMIC_MOVE);
            }
            return this;
        } catch (IOException | SQLException | RuntimeException failure) {
            close();
            throw failure;
        }
    }

    /** @param vacate ends all connections, and is run before H2 is restarted */
    Connection connect(Runnable vacate) throws SQLException {
        return file.connect(vacate);
    }

    /** Ends a connection that nobody is using, whatever state H2 is in. */
    void disconnect(Connection connection) throws SQLException {
        H2File.disconnect(connection);
    }

    /** Fails, with the reason, if what a connection has written may be lost. */
    void requireAlive(Connection connection) throws SQLException {
        file.requireAlive(connection);
    }

    boolean isAlive(Connection connection) {
        return H2File.isAlive(connection);
    }

    /** Makes new connections able to write, where a failure has left the database readable only. */
    void prepareToWrite(Runnable vacate) throws SQLException {
        file.prepareToWrite(vacate);
    }

    /** H2 syncs for one caller at a time, so one sync serves all who asked before it began. */
    void sync(Connection connection) throws SQLException {
        long mine = syncsWanted.incrementAndGet();
        synchronized (syncsWanted) {
            if (syncsDone < mine) {
                long served = syncsWanted.get();
                Sql.update(connection, "CHECKPOINT SYNC");
                requireAlive(connection);
                syncsDone = served;
            }
        }
        requireAlive(connection); // or the sync may have been of its successor
    }

    /** H2 frees a deleted BLOB only some versions of its file later, and forgets to if it is killed before then. */
    void settleDeletes(Connection connection) throws SQLException {
        connection.commit();
        for (int n = 0; n < COMMITS_TO_SETTLE; n++) {
            Sql.update(connection, "UPDATE sweeps SET commits = commits + 1");
            connection.commit();
        }
        sync(connection);
    }

    @Override
    public void close() {
        try (lock) {
            closeFile();
        }
    }

    /** Keeps the lock on the folder. */
    void closeFile() {
        try {
            file.close();
        } catch (SQLException failure) {
            // All that was acknowledged is synced. H2 only tidies up here, which it cannot on a full disk.
            System.getLogger(H2Folder.class.getName()).log(System.Logger.Level.DEBUG, "closed untidily", failure);
        }
    }
}
