package io.tilefuse.model.tree;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import java.util.List;

/**
 * MARRAY: the array of the body's values at all points of its axes. What is read outside it is unspecified, so such a
 * read stands under a test of a {@link Leaf.Box}.
 *
 * @param blocking whether the cells are to be computed once, and never fused into their readers
 */
public record Marray(List<Index> axes, Operands operands, boolean blocking) implements Source {
    public static Marray of(List<Index> axes, Expr body) {
        return new Marray(axes, Operands.of(body), false);
    }

    public static Marray blocking(List<Index> axes, Expr body) {
        return new Marray(axes, Operands.of(body), true);
    }

    public Expr body() {
        return operands.get(0);
    }

    public Marray with(Expr body) {
        return new Marray(axes, Operands.of(body), blocking);
    }

    @Override
    public Atom type() {
        return body().type();
    }

    @Override
    public Domain domain() {
        return Index.space(axes);
    }

    @Override
    public IndexSet free() {
        return operands.free().without(axes);
    }
}
