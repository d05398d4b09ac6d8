package io.tilefuse.model.tree;

import io.tilefuse.api.type.Atom;
import java.util.List;
import java.util.Optional;

/**
 * COND: the body's values at all points of the indices {@code over}, combined into one.
 *
 * @param groups if present, the first of those indices runs only through the members of one group. The second operand
 *     says which, and is the index of a blocking {@link Marray}, so that it stays an index
 */
public record Condense(Combiner combiner, List<Index> over, Optional<Groups> groups, Operands operands)
        implements Expr {
    public static Condense of(Combiner combiner, List<Index> over, Expr body) {
        return new Condense(combiner, List.copyOf(over), Optional.empty(), Operands.of(body));
    }

    public Expr body() {
        return operands.get(0);
    }

    /** Whether this is a reducer over a whole box, which is all that rewrites know. */
    public boolean isPlain() {
        return groups.isEmpty() && combiner instanceof Reducer;
    }

    /** The combiner, unless it is a quantile. */
    public Reducer reducer() {
        return (Reducer) combiner;
    }

    /** Another condenser over the same points. */
    public Condense alike(Combiner other, Expr body) {
        return new Condense(
                other, over, groups, groups.isPresent() ? Operands.of(body, operands.get(1)) : Operands.of(body));
    }

    @Override
    public Atom type() {
        return combiner instanceof Quantile ? Atom.DOUBLE : body().type();
    }

    @Override
    public Expr with(List<Expr> others) {
        return new Condense(combiner, over, groups, Operands.of(others));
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
