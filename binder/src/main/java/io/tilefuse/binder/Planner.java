package io.tilefuse.binder;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.bind.Binder;
import io.tilefuse.binder.bind.CellPlanner;
import io.tilefuse.binder.bind.Updates;
import io.tilefuse.binder.contract.Answer;
import io.tilefuse.binder.contract.Assignment;
import io.tilefuse.binder.contract.Binding;
import io.tilefuse.binder.contract.Environment;
import io.tilefuse.binder.contract.FromArray;
import io.tilefuse.binder.contract.Storable;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.MetadataFlow;
import io.tilefuse.binder.value.Value;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Let;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Plans the expressions of a statement for one combination of arrays. */
public final class Planner {
    private final CellPlanner planner;
    private final Binder binder;

    /** With {@code optimized} false nothing is rewritten or fused, and each operator is a stage of its own. */
    public Planner(Environment environment, Map<String, FromArray> variables, List<Let> lets, boolean optimized) {
        this.planner = new CellPlanner(environment, optimized);
        this.binder = Binder.of(environment, planner, variables, lets);
    }

    /** What a {@code select} gives. */
    public Answer answer(Expression expression) {
        return binder.withAllBound().answer(expression);
    }

    /** The same for a client that reads lazily. If it is an array, the function says what to send of it. */
    public Answer answer(Expression expression, Function<LazyArray, Answer> part) {
        return binder.withAllBound().answer(expression, array -> part.apply(new LazyArray(planner, array)));
    }

    /** An array to look at, or empty if the expression gives anything else. */
    public Optional<BoundArray> viewed(Expression expression) {
        Value value = binder.withAllBound().bind(expression);
        if (value instanceof Value.Encoded encoded) {
            return Optional.of(new BoundArray(planner, encoded.cells(), Optional.of(encoded.encoding())));
        }
        return value instanceof BoundCells array && !array.isScalar()
                ? Optional.of(new BoundArray(planner, array, Optional.empty()))
                : Optional.empty();
    }

    /** What the array of a view is like. Anything but an array is an error. */
    public ArrayOutline viewOutline(Expression expression) {
        return MetadataFlow.outline(binder.viewResult(expression));
    }

    /** The bool scalar of a {@code where} clause. It binds only the names that it uses, so it can guard the others. */
    public Plan condition(Expression expression) {
        return binder.condition(expression);
    }

    /** An array to be stored. Anything else is the given error. */
    public Storable array(Expression expression, ErrorCode otherwise) {
        BoundCells array = binder.withAllBound().array(expression, otherwise);
        boolean labelled =
                array.cell().lanes().stream().anyMatch(lane -> !lane.band().equals(Band.UNKNOWN));
        return new Storable(
                planner.withHoles(array),
                array.pairsByName() || array.cell().nullFill() || labelled
                        ? Optional.of(MetadataFlow.of(array))
                        : Optional.empty());
    }

    /** An array as it is, to be stored in other tiles. */
    public Plan copy(TiledArray array) {
        return planner.withHoles(BoundCells.of(array));
    }

    /** The whole array as an {@code update} leaves it, and the region that differs. */
    public Assignment update(Binding target, Optional<Expression.Brackets> subset, Expression values) {
        return new Updates(binder.withAllBound()).assign(target, subset, values);
    }
}
