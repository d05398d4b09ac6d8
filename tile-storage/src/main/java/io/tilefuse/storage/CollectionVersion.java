package io.tilefuse.storage;

import io.tilefuse.model.SetType;
import io.tilefuse.storage.catalog.ArrayEntry;
import io.tilefuse.storage.catalog.CollectionEntry;
import io.tilefuse.storage.index.BoxTree;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;

/** A collection as one catalog has it. */
record CollectionVersion(Repository repository, CollectionEntry entry, SetType type) implements StoredCollection {
    @Override
    public String name() {
        return entry.name();
    }

    @Override
    public List<StoredArray> arrays() {
        BoxTree<ArrayEntry> arrays = repository.arraysOf(entry);
        return new AbstractList<>() {
            @Override
            public StoredArray get(int n) {
                return array(arrays.get(Objects.checkIndex(n, size())));
            }

            @Override
            public int size() {
                return Math.toIntExact(entry.arrays().size());
            }
        };
    }

    ArrayVersion array(ArrayEntry array) {
        return new ArrayVersion(repository, entry.id(), type.arrayType().cellType(), array);
    }
}
