package io.tilefuse.storage;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.storage.commit.Versions;
import io.tilefuse.storage.commit.WriteQueues;
import io.tilefuse.storage.contract.Change;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs work as a transaction of its own until it commits. Each step costs others more than the one before: the work
 * runs beside everyone, then in its turn among the writers of its collection, and at last while all other commits wait.
 */
final class CommitRetries {
    private static final int MOST_CONFLICTS = 3;

    private final Versions versions;
    private final Supplier<Change> changes;
    private final WriteQueues queues = new WriteQueues();

    CommitRetries(Versions versions, Supplier<Change> changes) {
        this.versions = versions;
        this.changes = changes;
    }

    <T> T run(Claim claim, Runnable checkpoint, Function<Change, T> work) {
        Supplier<T> alone = () -> versions.exclusively(() -> commit(work));
        if (claim.collection().isEmpty()) {
            return commitOrElse(MOST_CONFLICTS, work, alone);
        }
        String collection = claim.collection().get();
        int triesOutOfTurn = claim.whole() || queues.hasQueue(collection) ? 0 : 1;
        return commitOrElse(
                triesOutOfTurn,
                work,
                () -> queues.inTurn(collection, checkpoint, () -> commitOrElse(MOST_CONFLICTS, work, alone)));
    }

    private <T> T commitOrElse(int tries, Function<Change, T> work, Supplier<T> afterConflicts) {
        for (int conflicts = 0; conflicts < tries; conflicts++) {
            try {
                return commit(work);
            } catch (RasqlException failure) {
                if (failure.number() != ErrorCode.CONFLICT.number()) {
                    throw failure;
                }
            }
        }
        return afterConflicts.get();
    }

    private <T> T commit(Function<Change, T> work) {
        try (Change change = changes.get()) {
            T outcome = work.apply(change);
            change.commit();
            return outcome;
        }
    }
}
