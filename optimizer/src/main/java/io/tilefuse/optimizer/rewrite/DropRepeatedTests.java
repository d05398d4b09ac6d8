package io.tilefuse.optimizer.rewrite;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Apply;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Operands;
import io.tilefuse.model.tree.Primitive;
import java.util.Optional;

/**
 * Turns m or (c ? x : m) into m or (c ? x : false), and likewise for {@code and}. Each branch of a {@code case} asks
 * again whether its operand is missing, and from the last branch up this leaves one such test.
 */
final class DropRepeatedTests implements Rule {
    /** The rule has been applied further down already, and a deep search at each node would take quadratic time. */
    private static final int DEPTH = 3;

    @Override
    public Optional<Expr> apply(Expr expr) {
        if (!(expr instanceof Apply logic)
                || logic.type() != Atom.BOOL
                || (logic.primitive() != Primitive.OR && logic.primitive() != Primitive.AND)) {
            return Optional.empty();
        }
        // The second operand matters only where the first has this value.
        Constant neutral = logic.primitive() == Primitive.AND ? Constant.TRUE : Constant.FALSE;
        Expr rest = assuming(logic.operand(1), logic.operand(0), neutral, DEPTH);
        return rest.equals(logic.operand(1))
                ? Optional.empty()
                : Optional.of(Exprs.apply(logic.primitive(), logic.operand(0), rest));
    }

    private static Expr assuming(Expr tree, Expr test, Constant outcome, int depth) {
        if (tree.equals(test)) {
            return outcome;
        }
        if (depth == 0 || tree.type() != Atom.BOOL || !(tree instanceof Apply apply)) {
            return tree;
        }
        Operands operands = apply.operands().map(operand -> assuming(operand, test, outcome, depth - 1));
        return operands.equals(apply.operands()) ? tree : apply.with(operands);
    }
}
