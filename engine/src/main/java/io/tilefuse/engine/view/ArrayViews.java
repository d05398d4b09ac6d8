package io.tilefuse.engine.view;

import io.tilefuse.api.Request;
import io.tilefuse.api.type.StructType;
import io.tilefuse.engine.statement.Combinations;
import io.tilefuse.engine.statement.Execution;
import io.tilefuse.engine.statement.PlanCache;
import io.tilefuse.engine.statement.PlanCache.KeptPlan;
import io.tilefuse.engine.statement.PlanCache.PlanKey;
import io.tilefuse.grammar.syntax.FromCollection;
import io.tilefuse.grammar.syntax.Statement;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Opens views of a database's queries. A map asks for one query again and again, so its syntax tree, its bound cells and
 * its plans are kept for as long as its arrays stay as they are. No result is. Thread-safe.
 */
public final class ArrayViews {
    private final BiFunction<Request, Optional<Statement>, Execution> starter;

    private final PlanCache<Sampler> kept = new PlanCache<>();

    public ArrayViews(BiFunction<Request, Optional<Statement>, Execution> starter) {
        this.starter = starter;
    }

    /** Empty, with nothing done, if the statement is not a {@code select} of exactly one array. */
    public Optional<ArrayView> open(Request request) {
        return open(request, Optional.empty(), false);
    }

    /** The same for a map, whose zoomed-out cells may come from the averaged overviews in files. */
    public Optional<ArrayView> openMap(Request request) {
        return open(request, Optional.empty(), true);
    }

    /** The same for a syntax tree. The request's text is what it is listed as. */
    public Optional<ArrayView> open(Request request, Statement.Select tree) {
        return open(request, Optional.of(tree), false);
    }

    public Optional<ArrayView> openMap(Request request, Statement.Select tree) {
        return open(request, Optional.of(tree), true);
    }

    private Optional<ArrayView> open(Request request, Optional<Statement> tree, boolean map) {
        Execution execution = starter.apply(request, tree);
        PlanKey key = execution.planKey(map);
        Optional<ArrayView> view = Optional.empty();
        try {
            view = bind(key, execution);
            return view;
        } finally {
            if (view.isEmpty()) {
                execution.close();
            }
        }
    }

    /** A query that is kept, and has no condition and no stored view, never leaves this thread. */
    private Optional<ArrayView> bind(PlanKey key, Execution execution) {
        Map<String, StructType> structs = execution.snapshot().structTypes();
        Optional<KeptPlan<Sampler>> earlier = kept.find(key, execution);
        Statement statement =
                earlier.<Statement>map(KeptPlan::select).orElseGet(() -> execution.attempt(execution::statement));
        if (!(statement instanceof Statement.Select select) || select.into().isPresent()) {
            return Optional.empty();
        }
        Supplier<Combinations> opening = () -> execution.combinations(select);
        boolean readsView = select.from().stream()
                .anyMatch(from -> from instanceof FromCollection stored
                        && execution.snapshot().view(stored.collection().name()).isPresent());
        Combinations combinations = readsView ? execution.attempt(opening) : execution.attemptHere(opening);
        Supplier<int[]> choice = () -> combinations.passing(select.where());
        int[] passing = select.where().isPresent() ? execution.attempt(choice) : execution.attemptHere(choice);
        if (passing.length != 1) {
            return Optional.empty();
        }
        String version = combinations.versions(passing[0]) + structs.hashCode();
        Function<KeptPlan<Sampler>, ArrayView> viewing = bound -> new ArrayView(
                execution,
                bound,
                bound.plan(),
                key + bound.version(),
                combinations.comparableVersion(passing[0]) + structs.hashCode());
        if (earlier.isPresent() && earlier.get().version().equals(version)) {
            return earlier.map(viewing);
        }
        Optional<KeptPlan<Sampler>> fresh = execution.attempt(() -> (key.map()
                        ? combinations.mapPlanner(passing[0])
                        : combinations.planner(passing[0]))
                .viewed(select.result())
                .map(array -> new KeptPlan<>(
                        structs,
                        select,
                        execution.hasUnversionedInput() ? version + UUID.randomUUID() : version,
                        new Sampler(array))));
        fresh.ifPresent(bound -> kept.keep(key, bound, execution));
        return fresh.map(viewing);
    }
}
