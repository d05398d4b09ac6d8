package io.tilefuse.storage.snapshot;

import io.tilefuse.model.type.SetType;
import io.tilefuse.storage.catalog.ArrayEntry;
import io.tilefuse.storage.catalog.CollectionEntry;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.contract.StoredCollection;
import io.tilefuse.storage.index.BoxTree;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A collection as one catalog has it, with what a transaction has written to it. */
public record CollectionVersion(
        Repository repository, CollectionEntry entry, SetType type, Optional<CollectionDraft> draft)
        implements StoredCollection {
    @Override
    public String name() {
        return entry.name();
    }

    @Override
    public List<StoredArray> arrays() {
        if (draft.isPresent()) {
            return draft.get().arrays().stream().<StoredArray>map(this::array).toList();
        }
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

    public ArrayVersion array(ArrayEntry array) {
        return new ArrayVersion(repository, entry.id(), type.arrayType().cellType(), array);
    }
}
