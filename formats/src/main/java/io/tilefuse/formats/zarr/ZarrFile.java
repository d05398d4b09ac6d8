package io.tilefuse.formats.zarr;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.cf.CfFile;
import io.tilefuse.formats.cf.Group;
import io.tilefuse.formats.cf.Variable;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.KeyStore;
import io.tilefuse.formats.files.ZipStore;
import io.tilefuse.formats.request.OpenRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the groups and arrays of a folder or a zip file. Consolidated metadata is a copy that may be stale, so it serves only to name them where nothing else does. */
public final class ZarrFile {
    private static final int MOST_DEPTH = 32;
    private static final int MOST_NODES = 100_000;
    private static final int MOST_EXPECTED = 8;

    private final KeyStore store;
    private final List<Group> groups = new ArrayList<>();
    private int nodes;
    private int coordinates;
    private @Nullable ConsolidatedNames consolidated;

    private ZarrFile(KeyStore store) {
        this.store = store;
    }

    public static DataFile open(OpenRequest request) {
        Optional<KeyStore> folder = request.location().flatMap(FileLocation::asFolder);
        ZarrFile file = new ZarrFile(folder.orElseGet(() -> new ZipStore(request.bytes())));
        if (!file.addRoot("") && (folder.isPresent() || !file.addOnlyFolder())) {
            throw ErrorCode.CONVERSION_FAILED
                    .error(
                            "the %s is not a Zarr store: it has no zarr.json, .zgroup or .zarray",
                            folder.isPresent() ? "folder" : "zip file")
                    .advise(
                            folder.isPresent()
                                    ? "To import the files in a folder, name them, as in FOLDER/*.nc."
                                    : "Save a spreadsheet as CSV. An archive of files such as .nc or .tif is for rasql import.");
        }
        return new CfFile(file.groups, () -> {});
    }

    /** People pack a store together with its own folder, and perhaps with those above it. */
    private boolean addOnlyFolder() {
        String prefix = "";
        for (int depth = 0; depth < MOST_DEPTH; depth++) {
            List<String> folders = folders(prefix).stream()
                    .filter(name -> !name.equals("__MACOSX"))
                    .toList();
            if (folders.size() != 1) {
                break;
            }
            prefix += folders.get(0) + "/";
            if (addRoot(prefix)) {
                return true;
            }
        }
        return false;
    }

    private boolean addRoot(String prefix) {
        List<Variable> lone = new ArrayList<>();
        add(prefix, List.of(), lone);
        if (!lone.isEmpty()) {
            groups.add(new Group("", Map.of(), lone));
        }
        return !groups.isEmpty();
    }

    /** Adds what lies at the prefix, if anything: an array to its siblings, and a group with all that it holds. */
    private void add(String prefix, List<String> path, List<Variable> siblings) {
        if (path.size() > MOST_DEPTH || ++nodes > MOST_NODES) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "a store may have %d groups and arrays, nested %d deep", MOST_NODES, MOST_DEPTH);
        }
        String name = path.isEmpty() ? "" : path.get(path.size() - 1);
        JsonPlace document = JsonPlace.read(store, prefix + "zarr.json");
        if (document.exists()) {
            document.get("zarr_format").integer(3, 3);
            if (document.get("node_type").choice("array", "group").equals("array")) {
                expectCoordinates(document, prefix + "c/0");
                siblings.addAll(
                        Version3Reader.array(store, prefix, name, document).withMapping());
            } else {
                addGroup(prefix, path, document.get("attributes"), true);
            }
            return;
        }
        document = JsonPlace.read(store, prefix + ".zarray");
        if (document.exists()) {
            expectCoordinates(document, prefix + "0");
            siblings.addAll(
                    Version2Reader.array(store, prefix, name, document, JsonPlace.read(store, prefix + ".zattrs"))
                            .withMapping());
        } else if (JsonPlace.read(store, prefix + ".zgroup").exists()) {
            addGroup(prefix, path, JsonPlace.read(store, prefix + ".zattrs"), false);
        } else if (!path.isEmpty()) {
            // A listing or the consolidated metadata has named it, and it may hold another array's coordinates.
            store.requireNotForbidden(
                    KeyStore.ZARR_MARKS.stream().map(mark -> prefix + mark).toList());
        }
    }

    /** An array of one axis is most often coordinates in one chunk, and the reader would ask for each in turn. */
    private void expectCoordinates(JsonPlace array, String usualKey) {
        if (array.get("shape").value() instanceof List<?> shape
                && shape.size() == 1
                && ++coordinates <= MOST_EXPECTED) {
            store.expect(List.of(usualKey));
        }
    }

    private List<String> folders(String prefix) {
        return store.folders(prefix).orElseGet(() -> {
            if (consolidated == null) {
                consolidated = new ConsolidatedNames(store);
            }
            return consolidated.folders(prefix);
        });
    }

    private void addGroup(String prefix, List<String> path, JsonPlace attributes, boolean version3) {
        int place = groups.size();
        List<Variable> arrays = new ArrayList<>();
        List<String> names = folders(prefix);
        List<String> documents = version3 ? List.of("zarr.json") : List.of("zarr.json", ".zarray", ".zattrs");
        store.expect(names.stream()
                .flatMap(name -> documents.stream().map(document -> prefix + name + "/" + document))
                .toList());
        for (String name : names) {
            add(
                    prefix + name + "/",
                    Stream.concat(path.stream(), Stream.of(name)).toList(),
                    arrays);
        }
        groups.add(place, new Group(String.join("/", path), ZarrAttributes.of(attributes), arrays));
    }
}
