package io.tilefuse.storage;

import io.tilefuse.storage.commit.GarbageCollector;
import io.tilefuse.storage.commit.Versions;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.jdbc.Staging;
import io.tilefuse.storage.snapshot.DraftVersion;
import io.tilefuse.storage.snapshot.LeasedSnapshot;
import io.tilefuse.storage.snapshot.Repository;
import io.tilefuse.storage.write.PendingChange;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * Changes that others see together or not at all, under snapshot isolation. It takes no lock while it is open: at
 * commit its work is laid onto the latest version, unless that has another's write to the same array. One thread at a
 * time may use it, and its snapshots may outlive it.
 */
public final class Transaction implements AutoCloseable {
    private final Repository repository;
    private final Versions versions;
    private final GarbageCollector collector;
    private final LeasedSnapshot base;
    private final Staging staging;

    /** The transaction itself, and its open snapshots, which may be reading tiles that only it has. */
    private final AtomicInteger holders = new AtomicInteger(1);

    private final AtomicBoolean closed = new AtomicBoolean();
    private DraftVersion draft;
    private boolean ended;

    Transaction(Repository repository, Versions versions, GarbageCollector collector, LeasedSnapshot base) {
        this.repository = repository;
        this.versions = versions;
        this.collector = collector;
        this.base = base;
        staging = repository.database().stage();
        draft = base.draft();
    }

    /** The version that this began from, with its changes so far. */
    public Snapshot snapshot() {
        return view();
    }

    /** Begins a change whose commit makes it part of this transaction. The one before it must have been closed. */
    public Change change() {
        return new PendingChange(repository, view(), staging, versions, changed -> draft = changed, () -> {});
    }

    /** Begins a change that is the whole of this transaction, and ends it. */
    PendingChange soleChange() {
        Consumer<DraftVersion> commit = changed -> {
            draft = changed;
            commit();
        };
        return new PendingChange(repository, view(), staging, versions, commit, this::close);
    }

    private LeasedSnapshot view() {
        requireOpen();
        holders.incrementAndGet();
        return new LeasedSnapshot(repository, draft, this::release);
    }

    /**
     * Makes every change durable, and then visible to new snapshots.
     *
     * @throws RasqlException with {@link ErrorCode#CONFLICT} if another has since committed a write to the same thing
     */
    public void commit() {
        requireOpen();
        ended = true;
        if (!draft.equals(base.draft())) {
            staging.prepare(); // before taking turns, so that others commit meanwhile
            versions.commit(staging, head -> draft.rebase(base.catalog(), head, repository, staging));
        }
    }

    private void requireOpen() {
        if (ended) {
            throw new IllegalStateException("the transaction has ended");
        }
    }

    /** Gives up whatever has not been committed. */
    @Override
    public void close() {
        ended = true;
        if (!closed.getAndSet(true)) {
            release();
        }
    }

    private void release() {
        if (holders.decrementAndGet() == 0) {
            boolean wrote = staging.hasBegun();
            staging.close();
            base.close();
            if (wrote) {
                collector.afterChange();
            }
        }
    }
}
