package io.tilefuse.optimizer.rewrite;

import io.tilefuse.model.array.MemoryArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Leaf;
import io.tilefuse.model.tree.Marray;
import io.tilefuse.model.tree.Read;
import java.util.Optional;

/** Turns a read of an array literal at a known place, or of a constant array, into that value. */
final class ReadKnownCells implements Rule {
    @Override
    public Optional<Expr> apply(Expr expr) {
        if (!(expr instanceof Read read)) {
            return Optional.empty();
        }
        if (read.source() instanceof Marray array && array.body() instanceof Constant everywhere) {
            return Optional.of(everywhere);
        }
        if (!(read.source() instanceof Leaf.Values leaf) || !(leaf.array() instanceof MemoryArray literal)) {
            return Optional.empty();
        }
        Domain domain = literal.domain();
        long cell = 0;
        for (int axis = 0; axis < domain.dimension(); axis++) {
            if (!(read.operands().get(axis) instanceof Constant place)) {
                return Optional.empty();
            }
            if (place.bits() < domain.lo(axis) || place.bits() > domain.hi(axis)) {
                return Optional.of(Constant.zero(read.type()));
            }
            cell = cell * domain.extent(axis) + place.bits() - domain.lo(axis);
        }
        return Optional.of(
                new Constant(read.type(), literal.load().channel(leaf.channel()).get((int) cell)));
    }
}
