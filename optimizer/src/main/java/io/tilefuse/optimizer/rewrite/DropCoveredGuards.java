package io.tilefuse.optimizer.rewrite;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Leaf;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Read;
import io.tilefuse.optimizer.analysis.Integers;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Turns "a[p] if p is in a's domain, else 0" into a[p] for a stored array, which reads as zero outside anyway. A
 * convolution's border then costs its kernel nothing.
 */
record DropCoveredGuards(Integers integers) implements Rule {
    @Override
    public Optional<Expr> apply(Expr expr) {
        return Exprs.match(expr, Primitive.SELECT)
                .filter(select -> select.operand(2).equals(Constant.zero(expr.type()))
                        && select.operand(0) instanceof Read guard
                        && select.operand(1) instanceof Read read
                        && covers(guard, read))
                .map(select -> select.operand(1));
    }

    private boolean covers(Read guard, Read read) {
        Domain box = guard.source().domain();
        Domain domain = read.source().domain();
        return guard.source() instanceof Leaf.Box
                && read.source() instanceof Leaf
                && Arrays.equals(box.extents(), domain.extents())
                && IntStream.range(0, box.dimension())
                        .allMatch(axis -> differBy(
                                read.operands().get(axis), guard.operands().get(axis), domain.lo(axis) - box.lo(axis)));
    }

    private boolean differBy(Expr a, Expr b, long distance) {
        return (distance == 0 && a.equals(b))
                || integers.range(Exprs.subtract(a, b)).equals(new Interval(distance, distance));
    }
}
