package io.tilefuse.binder.cell;

import io.tilefuse.model.tree.Expr;

/** How many of its cells a result needs, or else it is missing. */
public sealed interface Quorum {
    /** @param least a double */
    record AtLeast(Expr least) implements Quorum {}

    /** @param inside whether all the cells lie within the array */
    record Everyone(Expr inside) implements Quorum {}
}
