package io.tilefuse.storage.listing;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.storage.contract.Snapshot;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The virtual collections, whose elements are texts that describe the catalog. */
public final class TypeListing {
    private static final Map<String, Function<Snapshot, Stream<String>>> LISTINGS = Map.of(
            "RAS_COLLECTIONNAMES", snapshot -> snapshot.collectionNames().stream(),
            "RAS_VIEWS", TypeListing::views,
            "RAS_STRUCT_TYPES", TypeListing::structTypes,
            "RAS_MARRAY_TYPES", TypeListing::arrayTypes,
            "RAS_SET_TYPES", TypeListing::setTypes,
            "RAS_TYPES",
                    snapshot -> Stream.concat(
                            structTypes(snapshot), Stream.concat(arrayTypes(snapshot), setTypes(snapshot))));

    private TypeListing() {}

    /** The elements' texts, without the closing NUL; or nothing if no virtual collection has the name. */
    public static Optional<List<String>> of(Snapshot snapshot, String virtualCollection) {
        return Optional.ofNullable(LISTINGS.get(virtualCollection))
                .filter(listing ->
                        !snapshot.hasCollection(virtualCollection)) // as one may, if it is older than the listing
                .map(listing -> listing.apply(snapshot).toList());
    }

    /** Keywords ignore case, so people expect that of the virtual collections too. */
    public static void requireNotMiscased(Snapshot snapshot, String name) {
        String meant = name.toUpperCase(Locale.ROOT);
        if (LISTINGS.containsKey(meant) && !snapshot.collectionNames().contains(name)) {
            throw ErrorCode.UNKNOWN_COLLECTION
                    .error("there is no collection %s", name)
                    .advise("Did you mean " + meant + "?");
        }
    }

    public static void requireNotVirtual(String name) {
        if (LISTINGS.containsKey(name)) {
            throw ErrorCode.COLLECTION_EXISTS
                    .error("%s is a virtual collection", name)
                    .advise("Choose another name.");
        }
    }

    private static Stream<String> views(Snapshot snapshot) {
        return snapshot.views().entrySet().stream()
                .map(view -> "CREATE VIEW " + view.getKey() + " AS " + view.getValue());
    }

    private static Stream<String> structTypes(Snapshot snapshot) {
        return snapshot.structTypes().entrySet().stream()
                .map(struct -> definition(struct.getKey(), TypeText.declared(struct.getValue())));
    }

    private static Stream<String> arrayTypes(Snapshot snapshot) {
        return snapshot.arrayTypes().stream().map(type -> {
            String cells = snapshot.structNameOf(type).orElseGet(() -> TypeText.declared(type.cellType()));
            return definition(type.name(), cells + " MDARRAY " + TypeText.axes(type));
        });
    }

    private static Stream<String> setTypes(Snapshot snapshot) {
        return snapshot.setTypes().stream().map(type -> {
            String nulls = type.nulls().isEmpty() ? "" : " NULL VALUES " + TypeText.nulls(type.nulls());
            return definition(type.name(), "SET (" + type.arrayType().name() + nulls + ")");
        });
    }

    private static String definition(String name, String body) {
        return "CREATE TYPE " + name + " AS " + body;
    }
}
