package io.tilefuse.engine.statement;

import io.tilefuse.api.Element;
import io.tilefuse.binder.contract.Answer;
import io.tilefuse.engine.task.Observer;
import io.tilefuse.grammar.TextLimits;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.model.exchange.ArrayOutline;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A statement in another language, which its caller translates to syntax trees. A translator needs to know the arrays,
 * and sometimes a number that is computed from them. It asks here, so all its questions and its final trees see one
 * snapshot, and count as one statement for limits and cancellation. For one thread at a time.
 */
public final class ForeignStatement implements AutoCloseable {
    private final Execution execution;
    private final PlanCache<Answer> plans;

    public ForeignStatement(Execution execution, PlanCache<Answer> plans) {
        this.execution = execution;
        this.plans = plans;
    }

    /** Runs work on a deep stack, and shows the text in any mistake. Whatever binds or recurses belongs inside. */
    public <T> T attempt(Supplier<T> work) {
        return execution.attempt(work);
    }

    /** Parses the text, once there is memory for that. The parser is to keep to the limits that it is given. */
    public <T> T read(Function<TextLimits, T> parser) {
        return execution.read(parser);
    }

    public TextLimits limits() {
        return execution.textLimits();
    }

    /** Those of all collections and views, in order. */
    public List<String> names() {
        return Stream.concat(
                        execution.snapshot().collectionNames().stream(), execution.snapshot().views().keySet().stream())
                .sorted()
                .toList();
    }

    public boolean has(String name) {
        return execution.snapshot().hasCollection(name)
                || execution.snapshot().view(name).isPresent();
    }

    /** What the query's array is like, unless its {@code from} clause gives none or several. It is bound, but not run. */
    public Optional<ArrayOutline> outline(Statement.Select query) {
        return outline(query, Long.MAX_VALUE);
    }

    /** The same, but a view's condition or shape that takes more cells to compute is refused, with none of them read. */
    public Optional<ArrayOutline> outline(Statement.Select query, long mostCells) {
        Evaluator reader = execution.reader(Observer.NONE);
        reader.limitTo(mostCells);
        Combinations arrays = new Combinations(reader, query.from(), query.lets());
        return arrays.count() == 1 ? Optional.of(arrays.planner(0).viewOutline(query.result())) : Optional.empty();
    }

    /** A text that changes whenever the cells of a query of one combination may have. See {@link Execution#readsLinks}. */
    public String version(Statement.Select query) {
        String versions = execution.combinations(query).versions(0);
        return execution.readsLinks() || execution.hasUnversionedInput()
                ? UUID.randomUUID().toString()
                : versions;
    }

    /** The result of a query of one combination. A scalar is computed now, and anything else when it is written. */
    public Element run(Statement.Select query) {
        PlanCache.PlanKey whole = execution.planKey(false);
        PlanCache.PlanKey key =
                new PlanCache.PlanKey(whole.text(), Optional.of(query), Optional.empty(), whole.optimized(), false);
        return new Statements(execution, plans, key).select(query).get(0);
    }

    /** The picture that was sent as {@code $number}, with its axes as {@code decode} has them, and its place on the globe. */
    public ArrayOutline pictureOutline(int number) {
        return execution.reader(Observer.NONE).pictureOutline(number);
    }

    @Override
    public void close() {
        execution.close();
    }
}
