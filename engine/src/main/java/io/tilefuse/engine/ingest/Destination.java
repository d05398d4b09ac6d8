package io.tilefuse.engine.ingest;

import io.tilefuse.api.Import;
import io.tilefuse.engine.ingest.plan.Cube;
import io.tilefuse.grammar.Rasql;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.type.SetType;
import io.tilefuse.storage.ArrayWriter;
import io.tilefuse.storage.Change;
import io.tilefuse.storage.Snapshot;
import io.tilefuse.storage.StoredArray;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The collection that is imported into, as it is beforehand.
 *
 * @param array the one that the files join, unless they make a new one
 */
record Destination(String name, Optional<StoredArray> array, Layout layout) {
    static Destination of(Import request, Snapshot catalog) {
        String name = request.collection();
        if (!name.matches("[A-Za-z_][A-Za-z0-9_]*")) {
            throw ErrorCode.BAD_IMPORT
                    .error("'%.100s' cannot be the name of a collection", name)
                    .advise(
                            "The name comes before the files. It has letters, digits and _, and does not start with a digit.");
        }
        List<StoredArray> arrays =
                catalog.hasCollection(name) ? catalog.collection(name).arrays() : List.of();
        if (arrays.size() > 1
                || arrays.stream().anyMatch(array -> array.metadata().isEmpty())) {
            throw ErrorCode.BAD_IMPORT
                    .error(
                            "%s holds %s",
                            name,
                            arrays.size() > 1 ? "several arrays" : "an array that has no axes to join files along")
                    .advise("Import into a new collection.");
        }
        Optional<StoredArray> array = arrays.stream().findFirst();
        Optional<Layout> layout = request.tiling().map(Rasql::parseTiling);
        if (array.isPresent()
                && layout.isPresent()
                && !layout.get().equals(array.get().layout())) {
            throw ErrorCode.BAD_TILING
                    .error("%s has another tiling already", name)
                    .advise("Leave out --tiling, or change it first: update " + name + " tiling "
                            + request.tiling().orElseThrow());
        }
        return new Destination(name, array, layout.orElse(Layout.DEFAULT));
    }

    /** Begins to write a region of the cube, having made room for it. */
    ArrayWriter open(Change change, Cube cube, Domain region, Supplier<SetType> newType) {
        if (array.isPresent()) {
            return change.update(change.relocate(array.get(), cube.relocation(), cube.metadata()), region);
        }
        if (!change.base().hasCollection(name)) {
            SetType type = newType.get();
            change.createArrayType(type.arrayType());
            change.createSetType(type);
            change.createCollection(name, type.name());
        }
        ArrayWriter writer = change.insert(name, cube.cellType(), cube.domain(), layout);
        writer.describe(cube.metadata());
        return writer;
    }
}
