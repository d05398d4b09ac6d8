package io.tilefuse.model.ops;

import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.type.Atom;

/** How an operation's value is made of primitives. The operands come in their own types. */
interface Formula {
    Expr build(Atom result, Expr[] operands);
}
