package io.tilefuse.binder.cell;

import io.tilefuse.model.tree.Expr;

/** How many of its cells a result needs, or else it is missing. */
public sealed interface Quorum {
    /** So many, which is a double. */
    record AtLeast(Expr least) implements Quorum {}

    /** All of them, and they must lie inside the array. */
    record Everyone(Expr inside) implements Quorum {}
}
