package io.tilefuse.optimizer.rewrite;

import io.tilefuse.model.tree.Apply;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Primitive;
import java.util.Optional;

/** Turns pow(x, 2) into x * x, and pow(x, 3) likewise. Higher powers would stray too far from the exact one. */
final class SquareByMultiplying implements Rule {
    @Override
    public Optional<Expr> apply(Expr expr) {
        if (expr instanceof Apply power
                && power.primitive() == Primitive.POW
                && power.operand(1) instanceof Constant n) {
            Expr square = Exprs.multiply(power.operand(0), power.operand(0));
            if (n.toDouble() == 2 || n.toDouble() == 3) {
                return Optional.of(n.toDouble() == 2 ? square : Exprs.multiply(square, power.operand(0)));
            }
        }
        return Optional.empty();
    }
}
