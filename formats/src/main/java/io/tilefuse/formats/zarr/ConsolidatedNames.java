package io.tilefuse.formats.zarr;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.files.KeyStore;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The groups and arrays that a store's consolidated metadata names. It stands in for a listing where there is none. */
final class ConsolidatedNames {
    private final NavigableSet<String> keys = new TreeSet<>();

    ConsolidatedNames(KeyStore store) {
        JsonPlace top = JsonPlace.read(store, "zarr.json");
        JsonPlace copies =
                (top.exists() ? top.get("consolidated_metadata") : JsonPlace.read(store, ".zmetadata")).get("metadata");
        if (!copies.exists()) {
            throw ErrorCode.CONVERSION_FAILED
                    .error(
                            "its arrays cannot be found: its folder cannot be listed, and it has no consolidated metadata")
                    .advise("Add the name of one array to the URL, or run zarr.consolidate_metadata on the store.");
        }
        // Version 3 names the folders, and version 2 the documents in them.
        copies.names().forEach(name -> keys.add(top.exists() ? name + "/" : name));
    }

    List<String> folders(String prefix) {
        return keys.subSet(prefix, prefix + Character.MAX_VALUE).stream()
                .filter(key -> key.indexOf('/', prefix.length()) > prefix.length())
                .map(key -> key.substring(prefix.length(), key.indexOf('/', prefix.length())))
                .distinct()
                .sorted()
                .toList();
    }
}
