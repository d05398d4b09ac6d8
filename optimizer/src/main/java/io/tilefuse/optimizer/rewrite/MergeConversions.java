package io.tilefuse.optimizer.rewrite;

import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Primitive;
import java.util.Optional;

/** Turns (double)(long)x into (double)x where the first conversion loses nothing. */
final class MergeConversions implements Rule {
    @Override
    public Optional<Expr> apply(Expr expr) {
        return Exprs.match(expr, Primitive.CONVERT)
                .flatMap(outer -> Exprs.match(outer.operand(0), Primitive.CONVERT))
                .filter(inner -> inner.type().holds(inner.operand(0).type()))
                .map(inner -> Exprs.convert(inner.operand(0), expr.type()));
    }
}
