package io.tilefuse.model.tree;

import io.tilefuse.model.Atom;
import java.util.List;

/** COND: the body's values at all points of the indices {@code over}, combined into one. */
public record Condense(Reducer reducer, List<Index> over, Operands operands) implements Expr {
    public static Condense of(Reducer reducer, List<Index> over, Expr body) {
        return new Condense(reducer, List.copyOf(over), Operands.of(body));
    }

    public Expr body() {
        return operands.get(0);
    }

    @Override
    public Atom type() {
        return body().type();
    }

    @Override
    public Expr with(List<Expr> body) {
        return new Condense(reducer, over, Operands.of(body));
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
