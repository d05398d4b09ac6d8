package io.tilefuse.storage;

import io.tilefuse.api.StorageException;
import io.tilefuse.storage.h2.FolderRewrite;
import io.tilefuse.storage.location.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Gives a database's free space back to the file system, with that of rows which nothing accounts for. */
public final class Compaction {
    private Compaction() {}

    /** H2 cannot be made to free all of it, so the database is restored into a new file. */
    public static void ofFolder(Path folder, Duration lockWait) {
        Store.open(Location.of(folder), 0, lockWait).close(); // repairs it, if it needs that
        FolderRewrite.run(folder, lockWait, (from, to) -> {
            Store source = new Store(from, 0);
            Store target = new Store(to, 0);
            try {
                target.restore(contents -> {
                    try {
                        source.dump(contents, () -> {});
                    } catch (IOException failure) {
                        throw new UncheckedIOException(failure);
                    }
                });
            } finally {
                target.stop();
                source.stop();
            }
        });
    }

    /** Others would come to no harm, but their reads would wait for as long as a table is being copied. */
    public static void ofTables(Location location) {
        try (Store store = Store.open(location, 0, Duration.ZERO)) {
            if (store.hasPeers()) {
                throw new StorageException("another process has the database open. Stop it first."
                        + " One that was killed counts for 20 seconds more.");
            }
            store.collectGarbage();
            List<String> problems = store.check(() -> {}, true).problems();
            if (!problems.isEmpty()) {
                throw new StorageException("cannot compact a damaged database: " + problems.get(0));
            }
            store.postgres().rewriteTables();
        }
    }
}
