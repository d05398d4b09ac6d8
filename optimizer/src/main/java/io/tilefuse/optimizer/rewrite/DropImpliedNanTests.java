package io.tilefuse.optimizer.rewrite;

import io.tilefuse.model.tree.Apply;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Operands;
import io.tilefuse.model.tree.Primitive;
import java.util.Optional;
import java.util.Set;

/**
 * Turns isnan(a) or isnan(a * b) into isnan(a * b), and isnan(a) ? nan : a * b into a * b. WCPS asks whether each
 * operand is NaN, since only that is nodata, and mostly the result answers for it.
 */
final class DropImpliedNanTests implements Rule {
    /** A deep search at each node would take quadratic time. */
    private static final int DEPTH = 5;

    private static final Set<Primitive> PASSING_NAN_ON = Set.of(
            Primitive.ADD,
            Primitive.SUBTRACT,
            Primitive.MULTIPLY,
            Primitive.DIVIDE,
            Primitive.CONVERT,
            Primitive.ABS,
            Primitive.SQRT);

    @Override
    public Optional<Expr> apply(Expr expr) {
        if (!(expr instanceof Apply node)) {
            return Optional.empty();
        }
        boolean givesNan = node.primitive() == Primitive.SELECT
                && node.operand(1) instanceof Constant then
                && Double.isNaN(then.toDouble());
        Optional<Expr> result = givesNan
                ? Optional.of(node.operand(2))
                : node.primitive() == Primitive.OR ? tested(node.operand(1)) : Optional.empty();
        return result.map(value -> without(node.operand(0), value, DEPTH))
                .filter(rest -> !rest.equals(node.operand(0)))
                .map(rest -> givesNan
                        ? Exprs.select(rest, node.operand(1), node.operand(2))
                        : Exprs.or(rest, node.operand(1)));
    }

    /** A chain of {@code or}, without its tests of what would make the value NaN. */
    private static Expr without(Expr tests, Expr value, int depth) {
        if (depth > 0 && tests instanceof Apply either && either.primitive() == Primitive.OR) {
            Operands rest = either.operands().map(test -> without(test, value, depth - 1));
            return rest.equals(either.operands()) ? tests : either.with(rest);
        }
        return tested(tests).filter(operand -> reaches(operand, value, DEPTH)).isPresent() ? Constant.FALSE : tests;
    }

    /** The x of isnan(x). */
    private static Optional<Expr> tested(Expr test) {
        return test instanceof Apply not
                        && not.primitive() == Primitive.NOT
                        && not.operand(0) instanceof Apply equal
                        && equal.primitive() == Primitive.EQUAL
                        && equal.operand(0).equals(equal.operand(1))
                ? Optional.of(equal.operand(0))
                : Optional.empty();
    }

    private static boolean reaches(Expr operand, Expr value, int depth) {
        return value.type().isFloating()
                && (value.equals(operand)
                        || (depth > 0
                                && value instanceof Apply step
                                && PASSING_NAN_ON.contains(step.primitive())
                                && step.operands().stream().anyMatch(inner -> reaches(operand, inner, depth - 1))));
    }
}
