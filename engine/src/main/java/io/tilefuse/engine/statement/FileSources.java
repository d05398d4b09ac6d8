package io.tilefuse.engine.statement;

import io.tilefuse.api.CubeOptions;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.FileDescription;
import io.tilefuse.api.Import;
import io.tilefuse.api.MosaicOptions;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.engine.describe.FileDescriptions;
import io.tilefuse.engine.link.LinkedCube;
import io.tilefuse.engine.link.Linker;
import io.tilefuse.engine.mosaic.GridModels;
import io.tilefuse.engine.mosaic.JoinSettings;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.FromFiles;
import io.tilefuse.ingest.FileCubes;
import io.tilefuse.ingest.cube.FileCube;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.cube.PlacedFile;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.contract.StoredCollection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The files that one statement reads in place, whether it names them or a link does. Closing it closes them all. */
final class FileSources implements AutoCloseable {
    private final Request request;
    private final StatementThreads threads;
    private final OpenFiles open = new OpenFiles();

    /** Files that a statement names twice, or a link that it reads twice, are one array. */
    private final Map<Object, FileCube> cubes = new HashMap<>();

    private boolean linked;

    FileSources(Request request, Resources resources) {
        this.request = request;
        this.threads = new StatementThreads(resources);
    }

    /** Reads the headers of the files, and joins them. */
    ArraySource named(FromFiles from, Snapshot catalog) {
        CubeOptions options = new CubeOptions(
                from.paths().stream().map(this::string).toList(),
                from.pattern().map(this::string),
                from.variables().stream().map(this::string).toList(),
                from.raw(),
                spelled(() -> MosaicOptions.parse(
                        option -> Optional.ofNullable(from.mosaic().get(option))
                                .map(values -> values.stream().map(this::string).collect(Collectors.joining(","))))));
        return cubes.computeIfAbsent(
                options,
                key -> spelled(() -> {
                    JoinSettings settings = settings(options, Optional.empty(), catalog);
                    return FileCubes.open(settings.options(), settings.grid(), request.fileAccess(), threads, open);
                }));
    }

    private static <T> T spelled(Supplier<T> work) {
        try {
            return work.get();
        } catch (RasqlException e) {
            throw OptionSpelling.forQuery(e);
        }
    }

    JoinSettings settings(CubeOptions given, Optional<StoredArray> array, Snapshot catalog) {
        return new JoinSettings(given, array, new GridModels(catalog, request.fileAccess(), open));
    }

    private String string(Expression given) {
        return given instanceof Expression.Parameter parameter
                ? Inputs.string(request.arguments(), parameter)
                : ((Expression.Text) given).value();
    }

    /** The array itself, unless it is linked. */
    ArraySource cellsOf(StoredCollection collection, StoredArray array) {
        if (array.linkedFiles().isEmpty()) {
            return array;
        }
        linked = true;

        return cubes.computeIfAbsent(
                array, key -> LinkedCube.of(collection.name(), array, accessToLinks(request), open));
    }

    /** A program that sets no limit may read what its own database links to. It is never less than the request's own. */
    static FileAccess accessToLinks(Request request) {
        return request.hasFileAccess() ? request.fileAccess() : FileAccess.any();
    }

    FileAccess access() {
        return request.fileAccess();
    }

    Linker linker(Import files, Optional<StoredArray> earlier, JoinSettings settings) {
        return new Linker(files, earlier, settings, request.fileAccess(), threads, open);
    }

    List<FileDescription> describe(CubeOptions options, Snapshot catalog) {
        return new FileDescriptions(
                        options, settings(options, Optional.empty(), catalog).grid(), threads, open)
                .of(request.fileAccess());
    }

    /** What the files that the statement has named show of their versions. A link's stamps are part of its array. */
    List<String> stamps() {
        return cubes.entrySet().stream()
                .filter(named -> named.getKey() instanceof CubeOptions)
                .map(named -> stampOf(named.getValue()))
                .sorted()
                .toList();
    }

    /** A cube's own version is new each time if a stamp proves nothing. */
    private static String stampOf(FileCube cube) {
        List<PlacedFile> files = cube.index().search(cube.domain());
        return files.stream().allMatch(placed -> placed.stamp().conclusive())
                ? cube.version()
                : files.stream()
                        .map(placed -> placed.file() + " " + placed.stamp().text())
                        .sorted()
                        .toList()
                        .toString();
    }

    boolean isEmpty() {
        return cubes.isEmpty();
    }

    boolean hasLinks() {
        return linked;
    }

    @Override
    public void close() {
        open.close();
    }
}
