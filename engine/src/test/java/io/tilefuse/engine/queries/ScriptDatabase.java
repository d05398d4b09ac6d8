package io.tilefuse.engine.queries;

import io.tilefuse.api.Element;
import io.tilefuse.api.Import;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.Fallbacks;
import io.tilefuse.model.space.Domain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A database that runs scripts in one variant. They take turns in it, so that they share its compiled kernels. */
final class ScriptDatabase implements AutoCloseable {
    private static final Pattern INSERT_WITHOUT_TILING =
            Pattern.compile("(?s)insert into \\w+ values (?!.*\\btiling\\b)(.*)");
    private static final List<String> AXES = List.of("x", "y", "z", "t");

    private final Variant variant;
    private final Database database;
    private final Path files;
    private final List<String> predefinedTypes;
    private final Set<String> given = new HashSet<>();
    private int inserts;

    ScriptDatabase(Variant variant, Path folder) {
        this.variant = variant;
        this.database = Database.open(folder.resolve("db"), variant.settings());
        this.files = folder.resolve("files");
        this.predefinedTypes = types();
    }

    Variant variant() {
        return variant;
    }

    long fallbacks() {
        return Fallbacks.of(database);
    }

    /** Runs a statement and reads all of its result. An insert with no tiling clause gets the variant's. */
    StatementOutcome run(String statement) {
        try (Result result = execute(statement + tiling(statement))) {
            List<StatementOutcome.Item> items = new ArrayList<>();
            result.forEach(element -> items.add(StatementOutcome.Item.of(element)));
            return new StatementOutcome.Answer(items);
        } catch (RasqlException error) {
            return new StatementOutcome.Refusal(error);
        }
    }

    private String tiling(String statement) {
        Matcher insert = INSERT_WITHOUT_TILING.matcher(statement);
        if (!insert.matches()) {
            return "";
        }
        try (Result result = execute("select sdom(" + insert.group(1) + ")")) {
            return variant.tiles().clause(Domain.parse(result.get(0).text()), inserts++);
        } catch (RasqlException noArray) {
            return ""; // The insert will say what is wrong.
        }
    }

    /** Adds an array to a collection, which the first call creates: of the set type, or else of one made to fit. */
    StatementOutcome give(String name, Optional<String> setType, String nullValues, String array) {
        if (given.add(name)) {
            String type = setType.orElseGet(() -> createTypes(name, nullValues, array));
            execute("create collection " + name + " " + type).close();
        }
        return run("insert into " + name + " values " + array);
    }

    /** Imports an array with coordinates, which is described as {@link ZarrFixture} says. */
    StatementOutcome bring(String name, List<String> description) {
        try (Result cells = execute("select (double) (" + description.get(0) + ")")) {
            Path store = Files.createTempDirectory(Files.createDirectories(files), name)
                    .resolve("v.zarr");
            new ZarrFixture(store).write(cells.get(0).bytes(), description.subList(1, description.size()));
            String tiling =
                    variant.tiles().clause(Domain.parse(cells.get(0).domain().orElseThrow()), inserts++);
            Import request = Import.of(name, List.of(store));
            database.importFiles(tiling.isEmpty() ? request : request.withTiling(tiling.replaceFirst(" *tiling ", "")));
            return new StatementOutcome.Answer(List.of());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private String createTypes(String name, String nullValues, String array) {
        try (Result result = execute("select " + array)) {
            Element element = result.get(0);
            String cells = element.cellType().orElseThrow().replaceAll("\\b(\\d+) ", "\"$1\" ");
            List<String> axes =
                    AXES.subList(0, Domain.parse(element.domain().orElseThrow()).dimension());
            execute("create type %s_array as %s mdarray %s".formatted(name, cells, axes))
                    .close();
        }
        execute("create type %1$s_set as set (%1$s_array %2$s)".formatted(name, nullValues))
                .close();
        return name + "_set";
    }

    /** Drops what the last script made. */
    void clear() {
        database.collections().stream()
                .filter(each -> !each.query().isEmpty())
                .forEach(view -> execute("drop view " + view.name()).close());
        names("RAS_COLLECTIONNAMES")
                .forEach(name -> execute("drop collection " + name).close());
        types().stream()
                .filter(name -> !predefinedTypes.contains(name) && !name.startsWith("auto"))
                .forEach(name -> execute("drop type " + name).close());
        given.clear();
        inserts = 0;
    }

    /** Each type comes before those that it uses. */
    private List<String> types() {
        return List.of("RAS_SET_TYPES", "RAS_MARRAY_TYPES", "RAS_STRUCT_TYPES").stream()
                .flatMap(listing -> names(listing).stream())
                .toList();
    }

    private List<String> names(String listing) {
        try (Result result = database.execute("select t from " + listing + " as t")) {
            return IntStream.range(0, result.size())
                    .mapToObj(n -> result.get(n).text().replaceAll("^CREATE TYPE | AS .*|\0", ""))
                    .toList();
        }
    }

    private Result execute(String statement) {
        return database.execute(
                Request.of(statement).withEngine(variant.engine()).withOptimizer(variant.optimized()));
    }

    @Override
    public void close() {
        database.close();
    }
}
