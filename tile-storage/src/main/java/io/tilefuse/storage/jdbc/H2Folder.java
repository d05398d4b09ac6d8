package io.tilefuse.storage.jdbc;

import io.tilefuse.storage.StorageException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;

/**
 * An embedded H2 database in a folder, which one process uses at a time.
 *
 * <p>The format's version is in a file of its own, because H2 writes to a database merely by opening it. That file is
 * written last, so a folder without it is one whose creation has yet to be finished.
 */
final class H2Folder implements Backend {
    private static final String FORMAT = "Tilefuse database, format 2";
    private static final String FORMAT_FILE = "tilefuse.format";

    /** The reason for each is in docs/storage.md. */
    private static final String SETTINGS = ";WRITE_DELAY=0;LAZY_QUERY_EXECUTION=TRUE;LOB_TIMEOUT=1000;CACHE_SIZE=4096"
            + ";DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0";

    private static final int COMMITS_TO_SETTLE = 3;

    private final String url;
    private final FolderLock lock;

    private H2Folder(String url, FolderLock lock) {
        this.url = url;
        this.lock = lock;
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
            return new H2Folder(
                            "jdbc:h2:" + UninterruptiblePath.register() + ":" + path + SETTINGS,
                            FolderLock.acquire(folder, lockWait))
                    .created(folder);
        } catch (IOException | SQLException failure) {
            throw new StorageException("cannot open the database in " + folder + ": " + failure, failure);
        }
    }

    private static boolean isCreated(Path folder) throws IOException {
        Path file = folder.resolve(FORMAT_FILE);
        if (!Files.exists(file)) {
            return false;
        }
        String found = Files.readString(file).strip();
        if (!found.equals(FORMAT)) {
            throw new StorageException(("cannot open the database in %s: it says '%.80s', and this release reads '%s'."
                            + " Use a newer Tilefuse.")
                    .formatted(folder, found, FORMAT));
        }
        return true;
    }

    private H2Folder created(Path folder) throws IOException, SQLException {
        try {
            if (!isCreated(folder)) {
                try (Connection connection = connect(url)) {
                    Schema.create(connection);
                    sync(connection);
                }
                Path draft = folder.resolve(FORMAT_FILE + ".new");
                Files.writeString(draft, FORMAT + "\n", StandardOpenOption.CREATE, StandardOpenOption.SYNC);
                Files.move(draft, folder.resolve(FORMAT_FILE), StandardCopyOption.ATOMIC_MOVE);
            }
            return this;
        } catch (IOException | SQLException | RuntimeException failure) {
            close();
            throw failure;
        }
    }

    @Override
    public Connection connect() throws SQLException {
        return connect(url + ";IFEXISTS=TRUE"); // a lost file must not pass for an empty database
    }

    private static Connection connect(String url) throws SQLException {
        Connection connection = new org.h2.Driver().connect(url, new Properties());
        connection.setAutoCommit(false);
        return connection;
    }

    @Override
    public void sync(Connection connection) throws SQLException {
        Sql.update(connection, "CHECKPOINT SYNC");
    }

    /** H2 frees a deleted BLOB only some versions of its file later, and forgets to if it is killed before then. */
    @Override
    public void settleDeletes(Connection connection) throws SQLException {
        for (int n = 0; n < COMMITS_TO_SETTLE; n++) {
            Sql.update(connection, "UPDATE sweeps SET commits = commits + 1");
            connection.commit();
        }
        sync(connection);
    }

    @Override
    public void close() {
        lock.close();
    }
}
