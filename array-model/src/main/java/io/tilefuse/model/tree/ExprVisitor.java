package io.tilefuse.model.tree;

/** A pass that has to know every kind of node. */
public interface ExprVisitor<R> {
    R constant(Constant constant);

    R index(Index index);

    R apply(Apply apply);

    R read(Read read);

    R condense(Condense condense);

    R checked(Checked checked);
}
