package io.tilefuse.storage.catalog;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Joins two catalogs that grew from one, name by name. Where both changed a name, the later one is refused. */
public final class CatalogMerge {
    private CatalogMerge() {}

    /** The catalog {@code theirs}, with what {@code mine} has changed in {@code base}. */
    public static Catalog of(Catalog base, Catalog mine, Catalog theirs) {
        if (theirs.version() == base.version()) {
            return mine;
        }
        Catalog merged = new Catalog(
                theirs.version(),
                Math.max(mine.nextOid(), theirs.nextOid()),
                new NamedTypes(merge(
                        "type",
                        base.types().byName(),
                        mine.types().byName(),
                        theirs.types().byName())),
                merge("collection", base.collections(), mine.collections(), theirs.collections()),
                merge("entry", base.registry(), mine.registry(), theirs.registry()));
        for (String view : merged.views().keySet()) {
            if (merged.collections().containsKey(view)) {
                throw conflict("the name " + view);
            }
        }
        requireSameFoundations(merged, mine);
        requireSameFoundations(merged, theirs);
        if (!merged.withoutStrayStyles().registry().equals(merged.registry())) {
            throw conflict("a collection or its styles");
        }
        return merged;
    }

    public static RasqlException conflict(String subject) {
        return ErrorCode.CONFLICT
                .error("another transaction changed %s first, so this one was rolled back", subject)
                .advise("Run it again from its beginning.");
    }

    private static <T> SortedMap<String, T> merge(
            String kind, Map<String, T> base, Map<String, T> mine, SortedMap<String, T> theirs) {
        SortedMap<String, T> merged = new TreeMap<>(theirs);
        Set<String> names = new HashSet<>(base.keySet());
        names.addAll(mine.keySet());
        for (String name : names) {
            if (!Objects.equals(base.get(name), mine.get(name))) {
                if (!Objects.equals(base.get(name), theirs.get(name))) {
                    throw conflict("the " + kind + " " + name);
                }
                merged.compute(name, (key, old) -> mine.get(key));
            }
        }
        return merged;
    }

    /** One side may have built on a type that the other has dropped, or dropped and defined anew. */
    private static void requireSameFoundations(Catalog merged, Catalog side) {
        Stream<String> ofTypes = merged.types().byName().values().stream()
                .filter(type -> type.equals(side.types().byName().get(type.name())))
                .flatMap(type -> type.builtOn().stream());
        Stream<String> ofCollections = merged.collections().values().stream()
                .filter(collection -> collection.equals(side.collections().get(collection.name())))
                .map(CollectionEntry::setType);
        Stream.concat(ofTypes, ofCollections).forEach(name -> {
            if (!Objects.equals(
                    merged.types().byName().get(name), side.types().byName().get(name))) {
                throw conflict("the use of the type " + name);
            }
        });
    }
}
