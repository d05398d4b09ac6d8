package io.tilefuse.optimizer.rewrite;

import io.tilefuse.model.tree.Expr;
import java.util.Optional;

/** One rewrite. It sees a node whose operands no rule can change any more, and gives a tree with the same values. */
interface Rule {
    Optional<Expr> apply(Expr expr);
}
