package io.tilefuse.storage.catalog;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.storage.entry.TreeRoot;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.LongSupplier;

/**
 * One version of the database. It holds each collection's root and none of its arrays, so its size does not grow with
 * the data.
 *
 * @param collections by name
 * @param registry a few texts that belong to no array, such as views, styles and a server's users
 */
public record Catalog(
        long version,
        long nextOid,
        NamedTypes types,
        SortedMap<String, CollectionEntry> collections,
        SortedMap<String, String> registry) {
    /** rasdaman keeps an object's kind in the low nine bits of its OID, and scripts rely on the sequence. */
    public static final long OID_STEP = 512;

    /** A view is the entry of the registry that has this before its name. */
    private static final String VIEW = "view/";

    /** The entry that has this before a collection's or a view's name holds the styles of its maps. */
    private static final String STYLES = "styles/";

    public static Catalog fresh() {
        return new Catalog(1, OID_STEP + 1, PredefinedTypes.all(), new TreeMap<>(), new TreeMap<>());
    }

    public CollectionEntry collection(String name, ErrorCode ifUnknown) {
        CollectionEntry collection = collections.get(name);
        if (collection == null) {
            if (view(name).isPresent()) {
                throw ErrorCode.READ_ONLY_VIEW
                        .error("%s is a view, and can only be read", name)
                        .advise("Change the collections that it reads, or remove it with drop view " + name + ".");
            }
            Set<String> known = new TreeSet<>(collections.keySet());
            known.addAll(views().keySet());
            throw ifUnknown.error("there is no collection %s", name).advise(Suggestions.forName(name, known));
        }
        return collection;
    }

    /** The text of a view's query. */
    public Optional<String> view(String name) {
        return Optional.ofNullable(registry.get(VIEW + name));
    }

    /** The texts of the views' queries, by name. */
    public SortedMap<String, String> views() {
        SortedMap<String, String> views = new TreeMap<>();
        registry.subMap(VIEW, VIEW + Character.MAX_VALUE)
                .forEach((key, text) -> views.put(key.substring(VIEW.length()), text));
        return views;
    }

    public Catalog withNewView(String name, String query) {
        requireFree(name);
        return withEntry(VIEW + name, Optional.of(query));
    }

    public Catalog withoutView(String name) {
        if (view(name).isEmpty()) {
            throw ErrorCode.NO_COLLECTION_TO_DROP
                    .error("there is no view %s", name)
                    .advise(
                            collections.containsKey(name)
                                    ? "It is a collection. To delete it with its cells, write drop collection " + name
                                            + "."
                                    : Suggestions.forName(name, views().keySet()));
        }
        return withEntry(VIEW + name, Optional.empty());
    }

    public Optional<String> styles(String name) {
        return Optional.ofNullable(registry.get(STYLES + name));
    }

    public Catalog withStyles(String name, Optional<String> styles) {
        if (view(name).isEmpty()) {
            collection(name, ErrorCode.UNKNOWN_COLLECTION);
        }
        return withEntry(STYLES + name, styles);
    }

    /** For the end of a change, so that what is dropped only to be replaced keeps its styles. */
    public Catalog withoutStrayStyles() {
        Catalog tidy = this;
        for (String key : registry.subMap(STYLES, STYLES + Character.MAX_VALUE).keySet()) {
            String name = key.substring(STYLES.length());
            if (!collections.containsKey(name) && view(name).isEmpty()) {
                tidy = tidy.withEntry(key, Optional.empty());
            }
        }
        return tidy;
    }

    public Optional<CollectionEntry> collectionWithId(long id) {
        return collections.values().stream()
                .filter(collection -> collection.id() == id)
                .findFirst();
    }

    public Catalog asNextVersion() {
        return new Catalog(version + 1, nextOid, types, collections, registry);
    }

    public Catalog withOidTaken(long oid) {
        return new Catalog(version, Math.max(nextOid, oid + OID_STEP), types, collections, registry);
    }

    public Catalog with(NamedTypes changed) {
        return new Catalog(version, nextOid, changed, collections, registry);
    }

    public Catalog withEntry(String key, Optional<String> value) {
        SortedMap<String, String> entries = new TreeMap<>(registry);
        entries.compute(key, (same, old) -> value.orElse(null));
        return new Catalog(version, nextOid, types, collections, entries);
    }

    public Catalog withoutType(String name) {
        for (CollectionEntry collection : collections.values()) {
            if (collection.setType().equals(name)) {
                throw ErrorCode.TYPE_IN_USE
                        .error("the type %s is in use by the collection %s", name, collection.name())
                        .advise("Drop the collection first.");
            }
        }
        return with(types.without(name));
    }

    /** The id must be new for all time, or a collection could pass for one that was dropped. */
    public Catalog withNewCollection(String name, String setType, LongSupplier id) {
        requireFree(name);
        String type = types.setType(setType).name();
        return with(new CollectionEntry(id.getAsLong(), name, type, TreeRoot.EMPTY));
    }

    public Catalog withSetType(String name, String setType) {
        CollectionEntry old = collection(name, ErrorCode.UNKNOWN_COLLECTION);
        TypeCheck.checkAlter(name, types.setType(old.setType()), types.setType(setType));
        return with(new CollectionEntry(old.id(), name, setType, old.arrays()));
    }

    public Catalog withName(String from, String to) {
        CollectionEntry old = collection(from, ErrorCode.UNKNOWN_COLLECTION);
        requireFree(to);
        return withoutCollection(from)
                .with(new CollectionEntry(old.id(), to, old.setType(), old.arrays()))
                .withStyles(to, styles(from));
    }

    public Catalog withArrays(long collection, TreeRoot arrays) {
        CollectionEntry old = collectionWithId(collection).orElseThrow();
        return with(new CollectionEntry(old.id(), old.name(), old.setType(), arrays));
    }

    public Catalog withoutCollection(String name) {
        SortedMap<String, CollectionEntry> rest = new TreeMap<>(collections);
        rest.remove(name);
        return new Catalog(version, nextOid, types, rest, registry);
    }

    private Catalog with(CollectionEntry collection) {
        SortedMap<String, CollectionEntry> all = new TreeMap<>(collections);
        all.put(collection.name(), collection);
        return new Catalog(version, nextOid, types, all, registry);
    }

    private void requireFree(String name) {
        if (collections.containsKey(name)) {
            throw ErrorCode.COLLECTION_EXISTS
                    .error("the collection %s exists already", name)
                    .advise("Choose another name, or drop that collection first.");
        }
        if (view(name).isPresent()) {
            throw ErrorCode.COLLECTION_EXISTS
                    .error("the view %s exists already", name)
                    .advise("Choose another name, or remove it first with drop view " + name + ".");
        }
    }
}
