package io.tilefuse.formats.request;

import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.io.Workspace;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.TransposedArray;
import io.tilefuse.model.space.Domain;
import java.util.List;
import java.util.stream.IntStream;

/** A file to decode, and the part of it that is wanted. */
public record DecodeRequest(Bytes bytes, Options options, Workspace workspace) {
    /** A request for the file that the option {@code filePaths} names, or else for the given bytes. */
    public static DecodeRequest of(Bytes given, Options options, Workspace workspace) {
        List<String> paths = options.texts("filePaths");
        if (options.has("filePaths") && paths.size() != 1) {
            throw options.invalid("filePaths", "a list of one path");
        }
        return new DecodeRequest(paths.isEmpty() ? given : workspace.file(paths.get(0)), options, workspace);
    }

    /** The box of the file's cells that {@code subsetDomain} asks for, in the file's axis order. */
    private Domain window(Domain stored, List<Integer> axisOrder) {
        if (!options.has("subsetDomain")) {
            return stored;
        }
        Domain whole = stored.select(axisOrder);
        Domain wanted = Domain.parse(options.text("subsetDomain", ""));
        if (wanted.dimension() != whole.dimension() || !whole.contains(wanted)) {
            throw options.invalid("subsetDomain", "a part of the file's domain " + whole);
        }
        return wanted.select(IntStream.range(0, axisOrder.size())
                .mapToObj(axisOrder::indexOf)
                .toList());
    }

    /**
     * Applies {@code subsetDomain} and {@code variables}, and then {@code transpose}.
     *
     * @param axisOrder for each of the query's axes, that of the file
     */
    public TransposedArray select(TiledArray file, List<Integer> axisOrder) {
        TiledArray cells = file;
        if (options.has("subsetDomain") || options.has("variables")) {
            cells = new BandWindow(cells, window(cells.domain(), axisOrder), bands(cells.cellType()));
        }
        return TransposedArray.selecting(cells, Transposition.apply(options, axisOrder));
    }

    private List<Integer> bands(CellType type) {
        int count = type.bands().size();
        return numbersBands()
                ? options.integers("variables", 0, count - 1)
                : IntStream.range(0, count).boxed().toList();
    }

    /** The names in the option {@code variables}. Clients send them for any file, and formats without names ignore them. */
    public List<String> variableNames() {
        return numbersBands() ? List.of() : options.texts("variables");
    }

    private boolean numbersBands() {
        return options.texts("variables").stream().anyMatch(text -> text.matches("-?[\\d.]+"));
    }
}
