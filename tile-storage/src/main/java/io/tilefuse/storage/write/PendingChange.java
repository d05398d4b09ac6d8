package io.tilefuse.storage.write;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Relocation;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.model.type.SetType;
import io.tilefuse.storage.catalog.ArrayEntry;
import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.catalog.CollectionEntry;
import io.tilefuse.storage.catalog.LinkEntry;
import io.tilefuse.storage.catalog.LinkSummary;
import io.tilefuse.storage.catalog.TypeCheck;
import io.tilefuse.storage.commit.Versions;
import io.tilefuse.storage.contract.ArrayWriter;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.entry.TreeRoot;
import io.tilefuse.storage.jdbc.Staging;
import io.tilefuse.storage.link.LinkIndex;
import io.tilefuse.storage.link.LinkedFile;
import io.tilefuse.storage.listing.TypeListing;
import io.tilefuse.storage.snapshot.ArrayVersion;
import io.tilefuse.storage.snapshot.CollectionDraft;
import io.tilefuse.storage.snapshot.CollectionVersion;
import io.tilefuse.storage.snapshot.DraftVersion;
import io.tilefuse.storage.snapshot.LeasedSnapshot;
import io.tilefuse.storage.snapshot.Repository;
import io.tilefuse.storage.tiling.Cutting;
import io.tilefuse.storage.tiling.Tilings;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** A change as a private catalog, and the array versions that it has made. Its tiles and pages are stored already. */
public final class PendingChange implements Change {
    private final Repository repository;
    private final LeasedSnapshot base;
    private final Staging staging;
    private final Versions versions;
    private final Consumer<DraftVersion> whenCommitted;
    private final Runnable whenClosed;

    /** By collection id, copies of those that this change writes. Snapshots may be reading the originals. */
    private final Map<Long, CollectionDraft> drafts = new HashMap<>();

    private final Set<Long> beingWritten = new HashSet<>();
    private final Deque<Long> oidsToGiveBack = new ArrayDeque<>();
    private Catalog catalog;
    private boolean ended;
    private boolean closed;

    public PendingChange(
            Repository repository,
            LeasedSnapshot base,
            Staging staging,
            Versions versions,
            Consumer<DraftVersion> whenCommitted,
            Runnable whenClosed) {
        this.whenCommitted = whenCommitted;
        this.repository = repository;
        this.base = base;
        this.staging = staging;
        this.versions = versions;
        this.whenClosed = whenClosed;
        catalog = base.catalog();
    }

    @Override
    public Snapshot base() {
        return base;
    }

    @Override
    public void createStructType(String name, StructType type) {
        catalog = catalog.with(catalog().types().withStruct(name, type));
    }

    @Override
    public void createArrayType(ArrayType type) {
        catalog = catalog.with(catalog().types().withArray(type));
    }

    @Override
    public void createSetType(SetType type) {
        catalog = catalog.with(catalog().types().withSet(type));
    }

    @Override
    public void dropType(String name) {
        catalog = catalog().withoutType(name);
    }

    @Override
    public void register(String key, Optional<String> value) {
        catalog = catalog().withEntry(key, value);
    }

    @Override
    public void createCollection(String name, String setType) {
        TypeListing.requireNotVirtual(name);
        catalog = catalog().withNewCollection(name, setType, staging::newId);
    }

    @Override
    public void dropCollection(String name) {
        CollectionEntry collection = catalog().collection(name, ErrorCode.NO_COLLECTION_TO_DROP);
        CollectionVersion version = version(collection);
        draft(collection).drop(staging, array -> version.array(array).retire(staging));

        catalog = catalog.withoutCollection(name);
    }

    @Override
    public void alterCollection(String name, String setType) {
        catalog = catalog().withSetType(name, setType);
    }

    @Override
    public void renameCollection(String from, String to) {
        TypeListing.requireNotVirtual(to);
        catalog = catalog().withName(from, to);
    }

    @Override
    public void createView(String name, String query) {
        TypeListing.requireNotVirtual(name);
        catalog = catalog().withNewView(name, query);
    }

    @Override
    public void dropView(String name) {
        catalog = catalog().withoutView(name);
    }

    @Override
    public void setStyles(String name, Optional<String> styles) {
        catalog = catalog().withStyles(name, styles);
    }

    @Override
    public SetType typeOf(String collection) {
        return version(catalog().collection(collection, ErrorCode.UNKNOWN_COLLECTION))
                .type();
    }

    @Override
    public ArrayWriter insert(String collection, CellType cellType, Domain domain, Layout layout) {
        CollectionVersion target = version(catalog().collection(collection, ErrorCode.UNKNOWN_COLLECTION));
        TypeCheck.checkInsert(collection, target.type().arrayType(), cellType, domain);
        TypeCheck.checkNotLinked(collection, isLinked(target.entry()));
        Cutting cutting = Tilings.cut(layout.tiling(), domain, cellType.bytes());
        long oid = takeOid();
        ArrayVersion empty = target.array(ArrayEntry.empty(oid, domain, layout, cutting.grid()));
        ArrayWriter writer = writer(empty, WritePlan.insert(empty, cutting));
        catalog = catalog.withOidTaken(oid);
        return writer;
    }

    @Override
    public ArrayWriter update(StoredArray array, Domain region) {
        ArrayVersion before = require(array);
        ArrayType type = version(collectionOf(before)).type().arrayType();
        TypeCheck.checkUpdate(type, region);
        return writer(before, WritePlan.update(before, type, region));
    }

    @Override
    public ArrayWriter retile(StoredArray array, Layout layout) {
        ArrayVersion before = require(array);
        ArrayWriter writer = writer(before, WritePlan.retile(before, layout));
        before.retire(staging);
        return writer;
    }

    @Override
    public StoredArray relocate(StoredArray array, Relocation relocation, Metadata metadata) {
        ArrayVersion before = require(array);
        ArrayType type = version(collectionOf(before)).type().arrayType();
        TypeCheck.checkUpdate(type, relocation.domain());
        ArrayVersion moved = TileMover.move(before, type, relocation, staging).describedBy(metadata, staging);
        Overviews overviews = new Overviews(staging);
        ArrayVersion after = overviews.finish(overviews.relocated(moved, type, relocation), Optional.empty());
        draft(collectionOf(after)).put(after.entry());
        return after;
    }

    @Override
    public StoredArray link(
            String collection,
            Optional<StoredArray> earlier,
            ArraySource outline,
            LinkSummary summary,
            List<LinkedFile> files) {
        CollectionVersion target = version(catalog().collection(collection, ErrorCode.UNKNOWN_COLLECTION));
        TypeCheck.checkInsert(collection, target.type().arrayType(), outline.cellType(), outline.domain());
        ArrayEntry before = earlier.flatMap(this::latest)
                .map(ArrayVersion::entry)
                .orElseGet(() -> ArrayEntry.empty(takeOid(), outline.domain(), Layout.DEFAULT, outline.grid()));
        LinkEntry old = before.link().orElse(new LinkEntry(summary, TreeRoot.EMPTY));
        TreeRoot index = new LinkIndex(repository.pages(), old).holding(files, staging);
        ArrayVersion after = target.array(
                        before.over(outline.domain(), outline.grid()).withLink(new LinkEntry(summary, index)))
                .describedBy(outline.metadata().orElseThrow(), staging);
        draft(target.entry()).put(after.entry());
        catalog = catalog.withOidTaken(after.oid());
        return after;
    }

    @Override
    public void remember(StoredArray array, Map<String, String> importOptions) {
        ArrayVersion now = latest(array).orElseThrow();
        if (!now.importOptions().equals(importOptions)) {
            draft(collectionOf(now)).put(now.entry().withImportOptions(importOptions));
        }
    }

    private long takeOid() {
        long oid = versions.takeOid();
        oidsToGiveBack.push(oid);
        return oid;
    }

    @Override
    public void delete(StoredArray array) {
        latest(array).ifPresent(version -> {
            version.retire(staging);
            draft(collectionOf(version)).delete(version.oid());
        });
    }

    private ArrayWriter writer(ArrayVersion before, WritePlan plan) {
        ArrayWriter writer = new PlannedWriter(before, plan, staging, after -> {
            draft(collectionOf(after)).put(after.entry());
            beingWritten.remove(after.oid());
        });
        beingWritten.add(before.oid());
        return writer;
    }

    /** This change's version of an array whose tiles are to be written. */
    private ArrayVersion require(StoredArray array) {
        ArrayVersion version =
                latest(array).orElseThrow(() -> new IllegalArgumentException(array + " has been deleted"));
        TypeCheck.checkNotLinked(
                collectionOf(version).name(), version.entry().link().isPresent());
        return version;
    }

    /** This change's version of an array, unless it has been deleted. */
    private Optional<ArrayVersion> latest(StoredArray array) {
        if (beingWritten.contains(array.oid())) {
            throw new IllegalStateException("a writer of " + array + " has not finished");
        }
        return catalog()
                .collectionWithId(((ArrayVersion) array).collection())
                .flatMap(collection -> draft(collection).find(array.oid()).map(version(collection)::array));
    }

    /** A linked array is alone in its collection, and may have been deleted by this change. */
    private boolean isLinked(CollectionEntry collection) {
        return draft(collection).newest().flatMap(ArrayEntry::link).isPresent();
    }

    private CollectionEntry collectionOf(ArrayVersion array) {
        return catalog().collectionWithId(array.collection()).orElseThrow();
    }

    private CollectionVersion version(CollectionEntry collection) {
        return new CollectionVersion(
                repository, collection, catalog.types().setType(collection.setType()), Optional.empty());
    }

    private CollectionDraft draft(CollectionEntry collection) {
        return drafts.computeIfAbsent(collection.id(), id -> {
            CollectionDraft earlier = base.draft().collections().get(id);
            return earlier != null ? earlier.copy() : new CollectionDraft(repository.arraysOf(collection));
        });
    }

    private Catalog catalog() {
        if (ended) {
            throw new IllegalStateException("the change has ended");
        }
        return catalog;
    }

    @Override
    public void commit() {
        if (!beingWritten.isEmpty()) {
            throw new IllegalStateException("the writers of arrays " + beingWritten + " have not finished");
        }
        Catalog changed = catalog().withoutStrayStyles();
        ended = true;
        Map<Long, CollectionDraft> written = new HashMap<>(base.draft().collections());
        written.putAll(drafts);
        written.keySet().removeIf(id -> changed.collectionWithId(id).isEmpty());
        staging.keep();
        oidsToGiveBack.clear();
        whenCommitted.accept(new DraftVersion(changed, written));
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        ended = true;
        staging.undo(); // of nothing, after a commit
        oidsToGiveBack.forEach(versions::giveBack);
        base.close();
        whenClosed.run();
    }
}
