package io.tilefuse.storage.h2;

import io.tilefuse.api.support.FileErrors;
import io.tilefuse.storage.jdbc.BaseDatabase;
import io.tilefuse.storage.jdbc.NoPeers;
import io.tilefuse.storage.jdbc.Schema;
import io.tilefuse.storage.jdbc.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * An embedded H2 database in a folder, which one process uses at a time.
 *
 * <p>A file that has no checkpoint to go by is <i>adopted</i> in the state that H2 finds it in: one of format
 * 1, or one that its owner wants salvaged. That state may hold half a commit, so the folder is marked as in need of
 * repair before it is marked as of this format.
 */
public final class H2Folder {
    private final FolderFiles files;
    private final H2File file;
    private final Connections connections;
    private final BaseDatabase database;

    private H2Folder(FolderFiles files, H2File file, FolderLock lock) {
        this.files = files;
        this.file = file;
        connections = new Connections(file, lock);
        database = new BaseDatabase(Stores.only(connections), new NoPeers());
    }

    /** Opens the database in a folder, or creates it. */
    public static H2Folder open(Path folder, Duration lockWait, Disk disk) {
        return open(folder, lockWait, disk, false);
    }

    /** The same, but if the last checkpoint is lost, this opens the latest state that H2 can find. */
    public static H2Folder salvage(Path folder, Duration lockWait, Disk disk) {
        return open(folder, lockWait, disk, true);
    }

    public static boolean hasDatabase(Path folder) {
        return Files.exists(new FolderFiles(folder).data());
    }

    private static H2Folder open(Path folder, Duration lockWait, Disk disk, boolean salvage) {
        FolderFiles files = new FolderFiles(folder.toAbsolutePath());
        try {
            files.create();
            files.format(); // refuses another format before the lock file touches the folder
            FolderLock lock = FolderLock.acquire(files.folder(), lockWait);
            AutoCloseable opened = lock;
            try {
                FolderRewrite.finish(files);
                files.createPrivate(files.checkpoint());
                CheckpointFile checkpoints = new CheckpointFile(disk.open(files.checkpoint()));
                ChunkFile chunks = new ChunkFile(disk, files.data());
                H2Folder h2 = new H2Folder(files, new H2File(chunks, checkpoints), lock);
                opened = h2.database;
                h2.start(chunks, checkpoints, salvage);
                return h2;
            } catch (IOException | SQLException | RuntimeException failure) {
                closeAfter(failure, opened);
                throw failure;
            }
        } catch (IOException failure) {
            throw files.cannotOpen(FileErrors.reason(failure), failure);
        } catch (SQLException failure) {
            throw files.cannotOpen(Connections.reason(failure), failure);
        }
    }

    private static void closeAfter(Exception failure, AutoCloseable opened) {
        try {
            opened.close();
        } catch (Exception also) {
            failure.addSuppressed(also);
        }
    }

    private void start(ChunkFile chunks, CheckpointFile checkpoints, boolean salvage) throws IOException, SQLException {
        OptionalInt format = files.format();
        boolean current = format.equals(OptionalInt.of(Schema.FORMAT_NUMBER));
        if (format.isPresent() && !Files.exists(files.data())) {
            throw files.cannotOpen(
                    "its file " + files.data().getFileName() + " was not found. Restore a backup.", null);
        }
        files.createPrivate(files.data());
        // Whatever checkpoint a folder of format 1 has is from an upgrade that was cut short, and may be stale.
        boolean hasHadCheckpoints = format.isPresent()
                ? current
                : checkpoints.last().isPresent() || chunks.header().namesCheckpoint();
        if (hasHadCheckpoints) {
            Optional<Checkpoint> last = checkpoints.last();
            if (!files.needsRepair() && last.isPresent() && chunks.header().supersedes(last.get())) {
                last = Optional.empty();
            }
            if (salvage && !chunks.holds(last)) {
                adopt(chunks, checkpoints);
            } else if (last.isEmpty()) {
                throw file.lostCommits();
            }
        } else if (format.isEmpty() && !chunks.hasChunks()) {
            file.create(H2Folder::createTables);
        } else if (adopt(chunks, checkpoints).version() < chunks.header().version()) {
            // Format 1 cannot tell a cut file from a power cut, after which it must open.
            System.getLogger(H2Folder.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            "the file of the database in " + files.folder()
                                    + " has lost its end, so the latest writes may be missing. If they are, restore a backup.");
        }
        file.running(() -> {});
        if (!current) {
            files.writeFormat();
        }
    }

    /** H2 has written nothing by the time that the file has a checkpoint. */
    private Checkpoint adopt(ChunkFile chunks, CheckpointFile checkpoints) throws IOException {
        Checkpoint found = chunks.foundState()
                .orElseThrow(() -> files.cannotOpen("its file is damaged beyond repair. Restore a backup.", null));
        files.markForRepair();
        files.hideFromReaders();
        chunks.sync();
        checkpoints.record(found);
        return found;
    }

    private static boolean createTables(Connection sql) throws SQLException {
        Schema.createTiles(sql, "BLOB");
        Schema.createCatalog(sql);
        return true;
    }

    public BaseDatabase database() {
        return database;
    }

    /**
     * If the folder has been adopted, puts its tables in order and has the rest mended. After a crash it starts over.
     *
     * @param mending finds each table whole, but must not trust them to agree with each other
     */
    public void repairIfAdopted(Runnable mending) {
        if (files.needsRepair()) {
            connections.write("repair the database", sql -> createTables(sql) && TornTables.settle(sql));
            connections.sync();
            mending.run();
            connections.sync();
            try {
                files.markRepaired();
            } catch (IOException failure) {
                throw files.cannotOpen(FileErrors.reason(failure), failure);
            }
        }
    }

    /** Closes the files, and keeps the lock on the folder until the database is closed. */
    void closeFiles() {
        connections.closeFile();
    }
}
