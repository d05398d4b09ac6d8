package io.tilefuse.storage.snapshot;

import io.tilefuse.model.space.Domain;
import io.tilefuse.storage.catalog.ArrayEntry;
import io.tilefuse.storage.catalog.CatalogMerge;
import io.tilefuse.storage.entry.TreeRoot;
import io.tilefuse.storage.index.BoxTree;
import io.tilefuse.storage.jdbc.Staging;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The arrays of a collection, with one transaction's inserts, updates and deletes laid over them. */
public final class CollectionDraft {
    private final BoxTree<ArrayEntry> published;

    /** By OID. A deleted array is empty. */
    private final SortedMap<Long, Optional<ArrayEntry>> changed;

    public CollectionDraft(BoxTree<ArrayEntry> published) {
        this(published, new TreeMap<>());
    }

    private CollectionDraft(BoxTree<ArrayEntry> published, SortedMap<Long, Optional<ArrayEntry>> changed) {
        this.published = published;
        this.changed = changed;
    }

    public CollectionDraft copy() {
        return new CollectionDraft(published, new TreeMap<>(changed));
    }

    public Optional<ArrayEntry> find(long oid) {
        Optional<ArrayEntry> array = changed.get(oid);
        return array != null ? array : find(published, oid);
    }

    private static Optional<ArrayEntry> find(BoxTree<ArrayEntry> arrays, long oid) {
        return arrays.search(ArrayEntry.key(oid)).stream().findFirst();
    }

    /** The array that was inserted last, unless it has been deleted here. */
    public Optional<ArrayEntry> newest() {
        long oid =
                published.size() == 0 ? 0 : published.get(published.size() - 1).oid();
        return find(changed.isEmpty() ? oid : Math.max(oid, changed.lastKey()));
    }

    /** In order of OID. */
    List<ArrayEntry> arrays() {
        SortedMap<Long, Optional<ArrayEntry>> all = new TreeMap<>(changed);
        published.walk(page -> {}, array -> all.putIfAbsent(array.oid(), Optional.of(array)));
        return all.values().stream().flatMap(Optional::stream).toList();
    }

    public void put(ArrayEntry array) {
        changed.put(array.oid(), Optional.of(array));
    }

    public void delete(long oid) {
        changed.put(oid, Optional.empty());
    }

    /** Lists the collection's own pages as garbage, and hands over the latest version of each array. */
    public void drop(Staging staging, Consumer<ArrayEntry> dropped) {
        published.walk(staging::retire, array -> {
            if (!changed.containsKey(array.oid())) {
                dropped.accept(array);
            }
        });
        changed.values().forEach(array -> array.ifPresent(dropped));
    }

    /** Throws unless a later version of the collection has every array written here as it was before. */
    void requireUntouchedIn(BoxTree<ArrayEntry> latest, String name) {
        for (long oid : changed.keySet()) {
            if (!find(latest, oid).equals(find(published, oid))) {
                throw CatalogMerge.conflict("array " + oid + " of " + name);
            }
        }
    }

    TreeRoot writeOnto(BoxTree<ArrayEntry> latest, Staging staging) {
        List<Domain> keys = changed.keySet().stream().map(ArrayEntry::key).toList();
        return latest.edit(
                keys, changed.values().stream().flatMap(Optional::stream).toList(), staging);
    }
}
