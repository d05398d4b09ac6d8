package io.tilefuse.optimizer.rewrite;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Apply;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Primitive;
import java.util.List;
import java.util.Optional;

/**
 * Compares a float with a double constant in float, which has twice the lanes. The constant is rounded in the
 * direction that keeps every answer, so the rule applies whatever its value and a new threshold needs no new kernel.
 */
final class CompareInFloat implements Rule {
    @Override
    public Optional<Expr> apply(Expr expr) {
        if (!(expr instanceof Apply test) || !test.primitive().isComparison()) {
            return Optional.empty();
        }
        boolean constantFirst = test.operand(0) instanceof Constant;
        Optional<Expr> cell = Exprs.match(test.operand(constantFirst ? 1 : 0), Primitive.CONVERT)
                .filter(widened -> widened.type() == Atom.DOUBLE)
                .map(widened -> widened.operand(0))
                .filter(narrow -> narrow.type() == Atom.FLOAT);
        if (cell.isEmpty() || !(test.operand(constantFirst ? 0 : 1) instanceof Constant constant)) {
            return Optional.empty();
        }
        Constant limit = Constant.of(Atom.FLOAT, rounded(constant.toDouble(), test.primitive(), constantFirst));
        return Optional.of(test.with(constantFirst ? List.of(limit, cell.get()) : List.of(cell.get(), limit)));
    }

    private static float rounded(double limit, Primitive comparison, boolean limitFirst) {
        float nearest = (float) limit;
        if (comparison == Primitive.EQUAL) {
            return nearest == limit ? nearest : Float.NaN;
        }
        if ((comparison == Primitive.LESS) == limitFirst) {
            return nearest > limit ? Math.nextDown(nearest) : nearest;
        }
        return nearest < limit ? Math.nextUp(nearest) : nearest;
    }
}
