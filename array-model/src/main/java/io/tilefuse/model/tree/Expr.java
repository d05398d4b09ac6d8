package io.tilefuse.model.tree;

import io.tilefuse.api.type.Atom;
import java.util.List;

/**
 * A number that depends on indices. Nodes are immutable and freely shared, so a tree is really a graph; see {@link
 * Operands} for what that means for {@code equals}.
 */
public sealed interface Expr permits Constant, Index, Apply, Read, Condense, Checked {
    Atom type();

    <R> R accept(ExprVisitor<R> visitor);

    default Operands operands() {
        return Operands.NONE;
    }

    /** The same node over other operands of the same types. */
    default Expr with(List<Expr> operands) {
        return this;
    }

    /** Whether there is a {@link Checked} node in the tree. */
    default boolean canFail() {
        return operands().canFail();
    }

    /** The indices that the value depends on. */
    default IndexSet free() {
        return operands().free();
    }
}
