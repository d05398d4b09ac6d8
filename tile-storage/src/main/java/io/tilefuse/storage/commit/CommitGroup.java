package io.tilefuse.storage.commit;

import io.tilefuse.api.StorageException;
import io.tilefuse.storage.catalog.Catalog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** Commits that become consecutive versions and share one sync. None ends, or is seen by a reader, before that sync. */
public final class CommitGroup {
    private record Written(Commit commit, Catalog version) {}

    private final Versions versions;
    private final List<Written> written = new ArrayList<>();

    /** These hear of it last, or one that tried again at once would start from the version that it has lost to. */
    private final Map<Commit, Throwable> refused = new HashMap<>();

    private CommitGroup(Versions versions) {
        this.versions = versions;
    }

    /** Ends at least one of the commits that wait. Those behind a failure of storage are left for another group. */
    public static void store(Queue<Commit> waiting, Versions versions) {
        CommitGroup group = new CommitGroup(versions);
        try {
            group.write(waiting);
            group.sync();
        } catch (RuntimeException | Error failure) {
            group.settle(failure);
        } finally {
            group.refused.forEach(Commit::fail);
        }
    }

    private void write(Queue<Commit> waiting) {
        for (Commit commit = waiting.poll(); commit != null; commit = waiting.poll()) {
            Catalog head;
            Catalog next;
            try {
                head = written.isEmpty() ? versions.refresh() : newest();
                next = commit.after(head);
            } catch (RuntimeException | Error reason) {
                refused.put(commit, reason);
                continue;
            }
            written.add(new Written(commit, next));
            commit.staging().publish(head, next);
        }
    }

    /** Through the first one's connection, which works only if the DBMS has not been restarted since that wrote. */
    private void sync() {
        if (!written.isEmpty()) {
            written.get(0).commit().staging().sync();
            versions.advance(newest());
            written.forEach(each -> each.commit().succeed());
        }
    }

    private Catalog newest() {
        return written.get(written.size() - 1).version();
    }

    /** Some may have been stored before the failure struck. Their clients must not be told that nothing has changed. */
    private void settle(Throwable failure) {
        try {
            long stored = versions.lastPublished();
            for (Written each : written) {
                if (each.version().version() <= stored) {
                    each.commit().succeed();
                } else {
                    each.commit().fail(failure);
                }
            }
        } catch (RuntimeException | Error unsure) {
            StorageException doubt = new StorageException(
                    failure.getMessage()
                            + ". The write may have been stored all the same, as a whole: look after the next one succeeds.",
                    unsure);
            doubt.addSuppressed(failure);
            written.forEach(each -> each.commit().fail(doubt));
        }
    }
}
