package io.tilefuse.optimizer.rewrite;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.optimizer.analysis.Integers;
import java.util.Optional;

/** Turns a &lt; b into false where the ranges of two {@code int64}s rule it out. So goes the test for overflow in c + 1, if c is short. */
record SettleWideComparisons(Integers integers) implements Rule {
    @Override
    public Optional<Expr> apply(Expr expr) {
        return Exprs.match(expr, Primitive.LESS)
                .filter(less -> less.operand(0).type() == Atom.INT64)
                .filter(less -> integers.range(less.operand(0)).lo()
                        >= integers.range(less.operand(1)).hi())
                .map(less -> Constant.FALSE);
    }
}
