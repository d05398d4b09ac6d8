package io.tilefuse.engine.statement;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.Import;
import io.tilefuse.api.type.CellType;
import io.tilefuse.grammar.Rasql;
import io.tilefuse.ingest.ImportTarget;
import io.tilefuse.ingest.copy.TileSink;
import io.tilefuse.ingest.cube.FileIndex;
import io.tilefuse.ingest.join.CubePlan;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Relocation;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.type.SetType;
import io.tilefuse.storage.catalog.TypeCheck;
import io.tilefuse.storage.contract.ArrayWriter;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.tiling.Tilings;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The collection that is imported into, as it is beforehand.
 *
 * @param array the one that the files join, unless they make a new one
 */
record ImportDestination(Change change, String name, Optional<StoredArray> array, Layout layout)
        implements ImportTarget {
    static ImportDestination of(Import request, Change change) {
        Snapshot catalog = change.base();
        String name = request.collection();
        if (!name.matches("[A-Za-z_][A-Za-z0-9_]*")) {
            throw ErrorCode.BAD_IMPORT
                    .error("'%.100s' cannot be the name of a collection", name)
                    .advise(
                            "The name comes before the files. It has letters, digits and _, and does not start with a digit.");
        }
        List<StoredArray> arrays =
                catalog.hasCollection(name) || catalog.view(name).isPresent()
                        ? catalog.collection(name).arrays()
                        : List.of();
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
        requireSameKind(request, array);
        Optional<Layout> layout = request.tiling().map(Rasql::parseTiling);
        if (array.isPresent()
                && layout.isPresent()
                && !layout.get().equals(array.get().layout())) {
            throw ErrorCode.BAD_TILING
                    .error("%s has another tiling already", name)
                    .advise("Leave out --tiling, or change it first: update " + name + " tiling "
                            + request.tiling().orElseThrow());
        }
        return new ImportDestination(change, name, array, layout.orElse(Layout.DEFAULT));
    }

    private static void requireSameKind(Import request, Optional<StoredArray> array) {
        boolean linked = array.flatMap(StoredArray::linkedFiles).isPresent();
        if (!request.link()) {
            TypeCheck.checkNotLinked(request.collection(), linked);
        } else if (array.isPresent() && !linked) {
            throw ErrorCode.BAD_IMPORT
                    .error("%s has cells of its own, so files cannot be linked to it", request.collection())
                    .advise("Leave out --link to add them, or link them under another name.");
        } else if (request.tiling().isPresent()) {
            throw ErrorCode.BAD_TILING.error("a link has no tiles of its own").advise("Leave out --tiling or --link.");
        }
    }

    @Override
    public void requireStorable(CubePlan cube) {
        Tilings.cut(layout.tiling(), cube.domain(), cube.cellType().bytes());
    }

    @Override
    public StoredArray write(CubePlan cube, Domain region, FileIndex files, Consumer<TileSink> filler) {
        ArrayWriter writer = array.map(old -> change.update(describe(cube.relocation(), cube.metadata()), region))
                .orElseGet(() -> insert(cube));
        writer.confineTo(files::placesIn);
        filler.accept(new TileSink(writer.before(), writer.boxes(), writer::put));
        return writer.finish();
    }

    @Override
    public StoredArray describe(Relocation relocation, Metadata metadata) {
        return change.relocate(array.orElseThrow(), relocation, metadata);
    }

    private ArrayWriter insert(CubePlan cube) {
        if (!change.base().hasCollection(name)) {
            createCollection(cube.cellType(), cube.metadata());
        }
        ArrayWriter writer = change.insert(name, cube.cellType(), cube.domain(), layout);
        writer.describe(cube.metadata());
        return writer;
    }

    void createCollection(CellType cells, Metadata metadata) {
        List<String> axes = metadata.axes().stream().map(Axis::name).toList();
        SetType type = Types.inferred(name, cells, axes, change.base());
        change.createArrayType(type.arrayType());
        change.createSetType(type);
        change.createCollection(name, type.name());
    }
}
