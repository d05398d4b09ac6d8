package io.tilefuse.optimizer;

import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.tile.TiledArray;
import io.tilefuse.optimizer.bind.Binder;
import io.tilefuse.optimizer.bind.Updates;
import io.tilefuse.optimizer.contract.Answer;
import io.tilefuse.optimizer.contract.Assignment;
import io.tilefuse.optimizer.contract.Binding;
import io.tilefuse.optimizer.contract.Environment;
import io.tilefuse.optimizer.contract.Storable;
import io.tilefuse.optimizer.value.Cells;
import io.tilefuse.optimizer.value.Meanings;
import io.tilefuse.optimizer.value.Value;
import java.util.Map;
import java.util.Optional;

/** Plans the expressions of a statement for one combination of arrays. */
public final class Planner {
    private final Pipeline pipeline;
    private final Binder binder;

    /** With {@code optimized} false nothing is rewritten or fused, and each operator is a stage of its own. */
    public Planner(Environment environment, Map<String, Binding> variables, boolean optimized) {
        this.pipeline = new Pipeline(environment, optimized);
        this.binder = Binder.of(environment, pipeline, variables);
    }

    /** What a {@code select} gives. */
    public Answer answer(Expression expression) {
        return binder.answer(expression);
    }

    /** An array to look at, or empty if the expression gives anything else. */
    public Optional<BoundArray> viewed(Expression expression) {
        Value value = binder.bind(expression);
        if (value instanceof Value.Encoded encoded) {
            return Optional.of(new BoundArray(pipeline, encoded.cells(), Optional.of(encoded.encoding())));
        }
        return value instanceof Cells array && !array.isScalar()
                ? Optional.of(new BoundArray(pipeline, array, Optional.empty()))
                : Optional.empty();
    }

    /** The bool scalar of a {@code where} clause. */
    public Plan condition(Expression expression) {
        return binder.condition(expression);
    }

    /** An array to be stored. Anything else is the given error. */
    public Storable array(Expression expression, ErrorCode otherwise) {
        Cells array = binder.array(expression, otherwise);
        return new Storable(
                pipeline.withHoles(array),
                array.pairsByName() || array.cell().nullFill() ? Optional.of(Meanings.of(array)) : Optional.empty());
    }

    /** An array as it is, to be stored in other tiles. */
    public Plan copy(TiledArray array) {
        return pipeline.withHoles(Cells.of(array));
    }

    /** The whole array as an {@code update} leaves it, and the region that differs. */
    public Assignment update(Binding target, Optional<Expression.Brackets> subset, Expression values) {
        return new Updates(binder).assign(target, subset, values);
    }
}
