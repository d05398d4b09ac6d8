package io.tilefuse.optimizer.rewrite;

import io.tilefuse.model.tree.Apply;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Operands;
import io.tilefuse.model.tree.Read;
import io.tilefuse.optimizer.analysis.Integers;
import java.util.Optional;

/** Spells each affine coordinate in one way, so that a[(i + 1) - 1] and a[i] are the same read. */
record NormaliseCoordinates(Integers integers) implements Rule {
    @Override
    public Optional<Expr> apply(Expr expr) {
        if (!(expr instanceof Read read)) {
            return Optional.empty();
        }
        Operands normal = read.operands()
                .map(coordinate -> integers.affine(coordinate)
                        .map(form -> form.toExpr(coordinate.free()))
                        .filter(spelled -> !isSameTree(spelled, coordinate))
                        .orElse(coordinate));
        return normal.equals(read.operands()) ? Optional.empty() : Optional.of(read.with(normal));
    }

    private static boolean isSameTree(Expr a, Expr b) {
        if (a instanceof Apply left && b instanceof Apply right) {
            return left.primitive() == right.primitive()
                    && isSameTree(left.operand(0), right.operand(0))
                    && isSameTree(left.operand(1), right.operand(1));
        }
        return a.equals(b);
    }
}
