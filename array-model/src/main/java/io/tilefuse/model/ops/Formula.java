package io.tilefuse.model.ops;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Expr;

/** How an operation's value is made of primitives. The operands come in their own types. */
interface Formula {
    Expr build(Atom result, Expr[] operands);
}
