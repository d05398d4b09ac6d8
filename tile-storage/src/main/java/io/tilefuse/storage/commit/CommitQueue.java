package io.tilefuse.storage.commit;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The commits that wait for their turn. One of their threads leads, and stores them all as a {@link CommitGroup}. So a
 * crowd pays for one sync, and the turn need not pass from one sleeping thread to the next.
 */
final class CommitQueue {
    private final Versions versions;
    private final Queue<Commit> waiting = new ConcurrentLinkedQueue<>();
    private final Lock lock = new ReentrantLock();
    private final Condition groupEnded = lock.newCondition();
    private boolean led;

    CommitQueue(Versions versions) {
        this.versions = versions;
    }

    /** Returns once the commit has ended, well or badly. */
    void pass(Commit commit) {
        waiting.add(commit);
        while (takeLead(commit)) {
            try {
                versions.exclusively(() -> {
                    CommitGroup.store(waiting, versions);
                    return commit;
                });
            } catch (RuntimeException | Error noTurn) {
                waiting.remove(commit);
                commit.fail(noTurn);
            } finally {
                giveUpLead();
            }
        }
    }

    /** False if another leader has ended the commit. */
    private boolean takeLead(Commit commit) {
        lock.lock();
        try {
            while (led && !commit.hasEnded()) {
                groupEnded.awaitUninterruptibly();
            }
            if (commit.hasEnded()) {
                return false;
            }
            led = true;
            return true;
        } finally {
            lock.unlock();
        }
    }

    private void giveUpLead() {
        lock.lock();
        try {
            led = false;
            groupEnded.signalAll();
        } finally {
            lock.unlock();
        }
    }
}
