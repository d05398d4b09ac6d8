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
        return operands.subList(0, operands.size() - (members.isPresent() ? 1 : 0));
    }

    /** Whose members take part. */
    public Expr result() {
        return operands.get(operands.size() - 1);
    }

    /** Whether this is a reducer over a whole box, which is all that rewrites know. */
    public boolean isPlain() {
        return members.isEmpty() && combiner instanceof Reducer;
    }

    /** The combiner of a plain condenser. */
    public Reducer reducer() {
        return (Reducer) combiner;
    }

    /** Another condenser over the same points. */
    public Condense alike(Reducer reducer, Expr body) {
        Combiner other = combiner instanceof StatePart ? new StatePart(Monoid.of(reducer, body.type()), 0) : reducer;
        return members.isPresent() ? of(other, over, members.get(), result(), List.of(body)) : of(other, over, body);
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
