package io.tilefuse.optimizer.rewrite;

import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Leaf;
import io.tilefuse.model.tree.Read;
import io.tilefuse.optimizer.analysis.Integers;
import java.util.Optional;

/** Answers a test of bounds whose coordinates are always inside, or never. */
record SettleBoundsTests(Integers integers) implements Rule {
    @Override
    public Optional<Expr> apply(Expr expr) {
        if (!(expr instanceof Read read) || !(read.source() instanceof Leaf.Box box)) {
            return Optional.empty();
        }
        boolean always = true;
        for (int axis = 0; axis < read.operands().size(); axis++) {
            Interval range = integers.range(read.operands().get(axis));
            if (!box.domain().interval(axis).intersects(range)) {
                return Optional.of(Constant.FALSE);
            }
            always &= box.domain().interval(axis).contains(range);
        }
        return always ? Optional.of(Constant.TRUE) : Optional.empty();
    }
}
