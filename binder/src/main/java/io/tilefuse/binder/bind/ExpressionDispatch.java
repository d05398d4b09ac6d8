package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.MetadataFlow;
import io.tilefuse.binder.value.Value;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.ExpressionVisitor;
import io.tilefuse.model.tree.Constant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sends each kind of expression to the file that binds it, within one binder's scope. */
final class ExpressionDispatch implements ExpressionVisitor<Value> {
    private final Binder binder;
    private final Map<String, Value> calls = new HashMap<>();

    ExpressionDispatch(Binder binder) {
        this.binder = binder;
    }

    @Override
    public Value literal(Expression.Literal literal) {
        return BoundCells.scalar(
                new Constant((Atom) literal.type(), literal.bits().get(0)));
    }

    @Override
    public Value text(Expression.Text text) {
        return new Value.Text(text.value());
    }

    @Override
    public Value arrayLiteral(Expression.ArrayLiteral literal) {
        return BoundCells.of(literal.cells());
    }

    @Override
    public Value oidLiteral(Expression.OidLiteral literal) {
        return BoundCells.scalar(Constant.of(Atom.DOUBLE, (double) literal.oid()));
    }

    @Override
    public Value name(Expression.Name name) {
        return binder.variable(name);
    }

    @Override
    public Value parameter(Expression.Parameter parameter) {
        return binder.environment().value(parameter).map(binder::bind).orElseGet(() -> sentArray(parameter.number()));
    }

    private BoundCells sentArray(int number) {
        BoundCells cells = BoundCells.of(binder.environment().parameter(number));
        return binder.environment()
                .parameterMetadata(number)
                .map(metadata -> MetadataFlow.attach(cells, metadata))
                .orElse(cells);
    }

    @Override
    public Value star(Expression.Star star) {
        throw ErrorCode.UNEXPECTED_TOKEN.error("* can only be a bound").advise("Write *:* for a whole axis.");
    }

    @Override
    public Value range(Expression.Range range) {
        return binder.indexing().bounds(range);
    }

    @Override
    public Value brackets(Expression.Brackets brackets) {
        List<Expression> items = brackets.items();
        return items.size() == 1 && !(items.get(0) instanceof Expression.Range)
                ? binder.bind(items.get(0))
                : new Value.Tuple(items.stream().map(binder::bind).toList());
    }

    @Override
    public Value subset(Expression.Subset subset) {
        return new Subsets(binder, subset.position()).positional(subset.source(), subset.selector());
    }

    @Override
    public Value namedSubset(Expression.NamedSubset subset) {
        return new Subsets(binder, subset.position()).named(binder.array(subset.source()), subset.axes());
    }

    @Override
    public Value field(Expression.Field field) {
        return new Structs(binder).field(binder.bind(field.source()), field.name());
    }

    @Override
    public Value operation(Expression.Operation operation) {
        if (operation.operands().get(0) instanceof Expression.Name name && !binder.knows(name.name())) {
            throw binder.unknown(name, SelAdvice.wantedBy(operation));
        }
        return new Induction(binder, operation.position()).operation(operation.operator(), operation.operands());
    }

    /**
     * Queries that were generated for rasdaman repeat a call dozens of times. It is bound once, unless it
     * can fail as it runs: that error has to point at its own place.
     */
    @Override
    public Value call(Expression.Call call) {
        Value value = call.text().map(calls::get).orElseGet(() -> Functions.call(binder, call));
        if (value instanceof BoundCells cells
                && cells.cell().lanes().stream()
                        .noneMatch(
                                lane -> lane.value().canFail() || lane.missing().canFail())) {
            call.text().ifPresent(text -> calls.put(text, value));
        }
        return value;
    }

    @Override
    public Value cast(Expression.Cast cast) {
        return new Structs(binder).cast(cast);
    }

    @Override
    public Value labelled(Expression.Labelled labelled) {
        return new Labelling(labelled).of(binder.bind(labelled.source()));
    }

    @Override
    public Value struct(Expression.Struct struct) {
        return new Structs(binder).build(struct);
    }

    @Override
    public Value nullValues(Expression.NullValues clause) {
        BoundCells array = binder.array(clause.source(), ErrorCode.NULLS_NEED_ARRAY);
        return array.with(array.cell().withNulls(clause.nulls()));
    }

    @Override
    public Value caseOf(Expression.Case expression) {
        return new Cases(binder, expression).bind();
    }

    @Override
    public Value marray(Expression.Marray marray) {
        return new ArrayConstructors(binder).marray(marray);
    }

    @Override
    public Value condense(Expression.Condense condense) {
        return new ArrayConstructors(binder).condense(condense);
    }

    @Override
    public Value concat(Expression.Concat concat) {
        return new Rearrangements(binder).concat(concat);
    }

    @Override
    public Value flip(Expression.Flip flip) {
        return new Rearrangements(binder).flip(flip);
    }

    @Override
    public Value sort(Expression.Sort sort) {
        return new Rearrangements(binder).sort(sort);
    }

    @Override
    public Value clip(Expression.Clip clip) {
        return new Clips(binder).clip(clip);
    }

    @Override
    public Value sel(Expression.Sel sel) {
        return new Selections(binder).select(sel);
    }

    @Override
    public Value restated(Expression.Restated restated) {
        return new Restating(binder).bind(restated);
    }

    @Override
    public Value missing(Expression.Null missing) {
        return BoundCells.scalar(Cell.MISSING);
    }
}
