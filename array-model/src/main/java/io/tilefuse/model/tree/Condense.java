package io.tilefuse.model.tree;

import io.tilefuse.api.type.Atom;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * COND: the body's values at all points of the indices {@code over}, combined into one.
 *
 * @param members if present, the first of those indices runs only through the members of one result, and a last operand
 *     says which. A {@link StatePart} always has them, and only that one index. Any other combiner can have only
 *     {@link Groups}, and its last operand is the index of a blocking {@link Marray}, so that it stays an index
 */
public record Condense(Combiner combiner, List<Index> over, Optional<Members> members, Operands operands)
        implements Expr {
    public static Condense of(Combiner combiner, List<Index> over, Expr body) {
        return new Condense(combiner, List.copyOf(over), Optional.empty(), Operands.of(body));
    }

    /** The condenser of the members of one result. */
    public static Condense of(
            Combiner combiner, List<Index> over, Members members, Expr result, List<? extends Expr> values) {
        List<Expr> operands = new ArrayList<>(values);
        operands.add(result);
        return new Condense(combiner, over, Optional.of(members), Operands.of(operands));
    }

    /** The first of the values, which only a monoid has several of. */
    public Expr body() {
        return operands.get(0);
    }

    public List<Expr> values() {
        return operands.subList(0, combiner instanceof Blend ? 1 : operands.size() - (members.isPresent() ? 1 : 0));
    }

    /** The operands that say which of several results this is. */
    public List<Expr> place() {
        return operands.subList(values().size(), operands.size());
    }

    /** Whether this is a reducer over a whole box, which is all that rewrites know. */
    public boolean isPlain() {
        return members.isEmpty() && combiner instanceof Reducer;
    }

    /** The combiner of a plain condenser. */
    public Reducer reducer() {
        return (Reducer) combiner;
    }

    /** The greatest of some longs over the same points. None is negative, and the result for no points is 0 or less. */
    public Expr greatest(Expr number) {
        List<Expr> others = new ArrayList<>(place());
        if (combiner instanceof Blend blend) {
            others.add(0, Exprs.convert(number, Atom.DOUBLE));
            Expr found =
                    new Condense(new Blend(blend.remapping(), new Quantile(1)), over, members, Operands.of(others));
            return Exprs.select(Exprs.isNan(found), Constant.zero(Atom.LONG), Exprs.convert(found, Atom.LONG));
        }
        others.add(0, number);
        Combiner other =
                combiner instanceof StatePart ? new StatePart(Monoid.of(Reducer.MAX, Atom.LONG), 0) : Reducer.MAX;
        return new Condense(other, over, members, Operands.of(others));
    }

    @Override
    public Atom type() {
        if (combiner instanceof StatePart part) {
            return operands.get(part.number()).type();
        }
        return combiner instanceof OrderStatistic ? Atom.DOUBLE : body().type();
    }

    @Override
    public Expr with(List<Expr> others) {
        return new Condense(combiner, over, members, Operands.of(others));
    }

    @Override
    public IndexSet free() {
        return operands.free().without(over);
    }

    @Override
    public <R> R accept(ExprVisitor<R> visitor) {
        return visitor.condense(this);
    }
}
