package io.tilefuse.optimizer.rewrite;

import io.tilefuse.model.StopSignal;
import io.tilefuse.model.tree.Expr;
import java.util.HashMap;
import java.util.Map;

/** Keeps one of each node, so that equal subtrees become the same object and are computed once. */
public final class Interner {
    private final Map<Expr, Expr> nodes = new HashMap<>();

    /** The kept node that equals this one, whose operands have been through here already. */
    public Expr share(Expr node) {
        StopSignal.check(); // Every pass over a tree brings its nodes here.
        Expr kept = nodes.putIfAbsent(node, node);
        return kept != null ? kept : node;
    }
}
