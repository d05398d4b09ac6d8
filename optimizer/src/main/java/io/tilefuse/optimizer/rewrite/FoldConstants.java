package io.tilefuse.optimizer.rewrite;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Apply;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import java.util.Optional;

/** Turns 2 * 3 into 6. */
record FoldConstants(ConstantFolder folder) implements Rule {
    @Override
    public Optional<Expr> apply(Expr expr) {
        if (!(expr instanceof Apply apply)) {
            return Optional.empty();
        }
        long[] bits = new long[apply.operands().size()];
        for (int n = 0; n < bits.length; n++) {
            if (!(apply.operand(n) instanceof Constant constant)) {
                return Optional.empty();
            }
            bits[n] = constant.bits();
        }
        Atom operandType = apply.operand(bits.length - 1).type();
        return Optional.of(
                new Constant(apply.type(), folder.apply(apply.primitive(), apply.type(), operandType, bits)));
    }
}
