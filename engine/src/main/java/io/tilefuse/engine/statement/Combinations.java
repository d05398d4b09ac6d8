package io.tilefuse.engine.statement;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.Planner;
import io.tilefuse.binder.contract.Binding;
import io.tilefuse.binder.contract.FromArray;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.From;
import io.tilefuse.grammar.syntax.FromCollection;
import io.tilefuse.grammar.syntax.FromFiles;
import io.tilefuse.grammar.syntax.Identifier;
import io.tilefuse.grammar.syntax.Let;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.array.MemoryArray;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.type.NullSet;
import io.tilefuse.model.type.SetType;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.contract.StoredCollection;
import io.tilefuse.storage.listing.ArrayReport;
import io.tilefuse.storage.listing.TypeListing;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The arrays of a {@code from} clause, one from each of its items at a time. The first item varies fastest. */
public final class Combinations {
    private static final int MOST = 10_000_000;

    private final Evaluator evaluator;
    private final Map<String, List<? extends FromArray>> members = new LinkedHashMap<>();
    private final List<SetType> types = new ArrayList<>();
    private final Map<Long, StoredArray> byOid = new HashMap<>();
    private final List<Let> lets;
    private final int count;

    Combinations(Evaluator evaluator, List<From> clause, List<Let> lets) {
        this(evaluator, clause, lets, new StoredViews(evaluator));
    }

    Combinations(Evaluator evaluator, List<From> clause, List<Let> lets, StoredViews views) {
        this.lets = lets;
        this.evaluator = evaluator;
        long product = 1;
        for (From from : clause) {
            List<? extends FromArray> arrays = Statements.at(
                    from.position(),
                    () -> from instanceof FromCollection stored
                            ? members(stored.collection(), views)
                            : List.of(binding((FromFiles) from)));
            if (members.put(from.variable().name(), arrays) != null) {
                throw ErrorCode.REPEATED_NAME
                        .error(
                                "the variable %s is declared twice",
                                from.variable().name())
                        .advise("Give each collection its own name with as.")
                        .at(from.variable().position());
            }
            product *= arrays.size();
            if (product > MOST) {
                throw ErrorCode.LIMIT_EXCEEDED
                        .error("the collections make more than %d combinations of arrays", MOST)
                        .at(from.position());
            }
        }
        this.count = (int) product;
    }

    private List<? extends FromArray> members(Identifier source, StoredViews views) {
        String name = source.name();
        Optional<String> view = evaluator.snapshot().view(name);
        if (view.isPresent()) {
            return views.arrays(source, view.get());
        }
        Optional<List<String>> texts = TypeListing.of(evaluator.snapshot(), name);
        if (texts.isPresent()) {
            return texts.get().stream()
                    .map(text -> MemoryArray.ofBytes((text + '\0').getBytes(StandardCharsets.UTF_8)))
                    .map(array -> new Binding(
                            array,
                            Metadata.plain(1, array.cellType()),
                            NullSet.NONE,
                            OptionalLong.empty(),
                            options -> ""))
                    .toList();
        }
        TypeListing.requireNotMiscased(evaluator.snapshot(), name);
        StoredCollection collection = evaluator.snapshot().collection(name);
        types.add(collection.type());
        return collection.arrays().stream()
                .map(array -> binding(collection, array))
                .toList();
    }

    private Binding binding(FromFiles files) {
        ArraySource cube = evaluator.files().named(files, evaluator.snapshot());
        return new Binding(cube, cube.metadata().orElseThrow(), NullSet.NONE, OptionalLong.empty(), options -> "");
    }

    /** The array of a collection that a binding is of. */
    StoredArray stored(Binding binding) {
        return Objects.requireNonNull(byOid.get(binding.oid().orElseThrow()));
    }

    private Binding binding(StoredCollection collection, StoredArray array) {
        byOid.put(array.oid(), array);
        SetType type = collection.type();
        return new Binding(
                evaluator.files().cellsOf(collection, array),
                array.metadata().orElseGet(() -> Metadata.plain(type.arrayType().axisNames(), array.cellType())),
                type.nulls(),
                OptionalLong.of(array.oid()),
                options -> ArrayReport.of(collection, array, options));
    }

    int count() {
        return count;
    }

    /** The numbers of the combinations that pass a {@code where} clause. */
    public int[] passing(Optional<Expression> where) {
        return IntStream.range(0, count)
                .filter(n -> where.map(test -> evaluator.holds(planner(n).condition(test)))
                        .orElse(true))
                .toArray();
    }

    Map<String, FromArray> variables(int combination) {
        StopSignal.check();
        Map<String, FromArray> variables = new HashMap<>();
        int rest = combination;
        for (Map.Entry<String, List<? extends FromArray>> each : members.entrySet()) {
            variables.put(
                    each.getKey(), each.getValue().get(rest % each.getValue().size()));
            rest /= each.getValue().size();
        }
        return variables;
    }

    /** A text that changes with any array of a combination, and with the types of their collections. */
    public String versions(int combination) {
        return new TreeMap<>(variables(combination))
                .values().stream().map(FromArray::version).collect(Collectors.joining(" ", "", types.toString()));
    }

    /** The same for a client to compare: it stays where a file's stamp proves nothing, and counts the files decoded so far. */
    public String comparableVersion(int combination) {
        return new InputVersions(evaluator).of(variables(combination)) + types + evaluator.decodedFiles();
    }

    public Planner planner(int combination) {
        return evaluator.planner(variables(combination), lets);
    }

    /** One whose arrays are {@linkplain ArraySource#forMaps for maps}. */
    public Planner mapPlanner(int combination) {
        Map<String, FromArray> variables = variables(combination);
        variables.replaceAll((name, exact) -> exact.forMaps());
        return evaluator.planner(variables, lets);
    }
}
