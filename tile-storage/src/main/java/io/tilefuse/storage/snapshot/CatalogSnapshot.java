package io.tilefuse.storage.snapshot;

import io.tilefuse.api.type.StructType;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.model.type.SetType;
import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.catalog.TypeEntry;
import io.tilefuse.storage.contract.Snapshot;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/** The part of a snapshot that its catalog answers alone. */
public abstract class CatalogSnapshot implements Snapshot {
    private final Catalog catalog;

    CatalogSnapshot(Catalog catalog) {
        this.catalog = catalog;
    }

    public Catalog catalog() {
        return catalog;
    }

    @Override
    public Optional<StructType> structType(String name) {
        return catalog.types().find(name, TypeEntry.OfStruct.class).map(TypeEntry.OfStruct::type);
    }

    @Override
    public Optional<ArrayType> arrayType(String name) {
        return catalog.types().find(name, TypeEntry.OfArray.class).map(TypeEntry.OfArray::type);
    }

    @Override
    public Optional<SetType> setType(String name) {
        return catalog.types().find(name, TypeEntry.OfSet.class).map(TypeEntry.OfSet::type);
    }

    @Override
    public Optional<String> structNameOf(ArrayType type) {
        return catalog.types().find(type.name(), TypeEntry.OfArray.class).flatMap(TypeEntry::builtOn);
    }

    @Override
    public Map<String, StructType> structTypes() {
        Map<String, StructType> structs = new LinkedHashMap<>();
        catalog.types().all(TypeEntry.OfStruct.class).forEach(entry -> structs.put(entry.name(), entry.type()));
        return structs;
    }

    @Override
    public List<ArrayType> arrayTypes() {
        return catalog.types()
                .all(TypeEntry.OfArray.class)
                .map(TypeEntry.OfArray::type)
                .toList();
    }

    @Override
    public List<SetType> setTypes() {
        return catalog.types()
                .all(TypeEntry.OfSet.class)
                .map(TypeEntry.OfSet::type)
                .toList();
    }

    @Override
    public List<String> collectionNames() {
        return List.copyOf(catalog.collections().keySet());
    }

    @Override
    public boolean hasCollection(String name) {
        return catalog.collections().containsKey(name);
    }

    @Override
    public Optional<String> view(String name) {
        return catalog.view(name);
    }

    @Override
    public SortedMap<String, String> views() {
        return catalog.views();
    }

    @Override
    public Optional<String> styles(String name) {
        return catalog.styles(name);
    }
}
