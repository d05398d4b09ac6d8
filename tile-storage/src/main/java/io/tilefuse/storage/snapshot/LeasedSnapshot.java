package io.tilefuse.storage.snapshot;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.storage.catalog.CollectionEntry;
import io.tilefuse.storage.contract.StoredCollection;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** A catalog, a transaction's writes to it, and the lease that keeps both readable. */
public final class LeasedSnapshot extends CatalogSnapshot {
    private final Repository repository;
    private final DraftVersion draft;
    private final Runnable release;
    private final AtomicBoolean closed = new AtomicBoolean();

    public LeasedSnapshot(Repository repository, DraftVersion draft, Runnable release) {
        super(draft.catalog());
        this.repository = repository;
        this.draft = draft;
        this.release = release;
    }

    public DraftVersion draft() {
        return draft;
    }

    @Override
    public StoredCollection collection(String name) {
        CollectionEntry entry = catalog().collection(name, ErrorCode.UNKNOWN_COLLECTION);
        return new CollectionVersion(
                repository,
                entry,
                catalog().types().setType(entry.setType()),
                Optional.ofNullable(draft.collections().get(entry.id())));
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            release.run();
        }
    }
}
