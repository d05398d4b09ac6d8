package io.tilefuse.storage;

import io.tilefuse.model.Domain;
import io.tilefuse.storage.catalog.ArrayEntry;
import io.tilefuse.storage.index.BoxTree;
import io.tilefuse.storage.index.Root;
import io.tilefuse.storage.jdbc.Staging;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The arrays of a collection, with one change's inserts, updates and deletes laid over them. */
final class CollectionDraft {
    private final BoxTree<ArrayEntry> published;

    /** By OID. A deleted array is empty. */
    private final Map<Long, Optional<ArrayEntry>> changed = new TreeMap<>();

    CollectionDraft(BoxTree<ArrayEntry> published) {
        this.published = published;
    }

    Optional<ArrayEntry> find(long oid) {
        Optional<ArrayEntry> array = changed.get(oid);
        return array != null
                ? array
                : published.search(ArrayEntry.key(oid)).stream().findFirst();
    }

    void put(ArrayEntry array) {
        changed.put(array.oid(), Optional.of(array));
    }

    void delete(long oid) {
        changed.put(oid, Optional.empty());
    }

    /** Lists the collection's own pages as garbage, and hands over the latest version of each array. */
    void drop(Staging staging, Consumer<ArrayEntry> dropped) {
        published.retire(staging, array -> {
            if (!changed.containsKey(array.oid())) {
                dropped.accept(array);
            }
        });
        changed.values().forEach(array -> array.ifPresent(dropped));
    }

    Root write(Staging staging) {
        List<Domain> keys = changed.keySet().stream().map(ArrayEntry::key).toList();
        return published.edit(
                keys, changed.values().stream().flatMap(Optional::stream).toList(), staging);
    }
}
