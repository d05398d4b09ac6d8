package io.tilefuse.binder.map;

import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.model.array.MemoryArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Apply;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Leaf;
import io.tilefuse.model.tree.Marray;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Read;
import io.tilefuse.model.tree.Source;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Where the tiles that an array is computed from meet, along one of its axes. It serves only to put reads in a good
 * order, so a guess does no harm.
 *
 * @param phase how far into its tile the offset 0 lies
 */
record TileFaces(long side, long phase) {
    private static final TileFaces GUESSED = new TileFaces(128, 0);

    static TileFaces of(BoundCells array, int axis) {
        Set<Expr> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        return find(array.cell().value(), array.indices().get(axis), seen).orElse(GUESSED);
    }

    /** The number of the tile that has an offset. */
    long tileOf(long offset) {
        return Math.floorDiv(offset + phase, side);
    }

    private static Optional<TileFaces> find(Expr tree, Index index, Set<Expr> seen) {
        if (!tree.free().contains(index) || !seen.add(tree)) {
            return Optional.empty();
        }
        Optional<TileFaces> found = Optional.empty();
        for (int n = 0; found.isEmpty() && n < tree.operands().size(); n++) {
            Expr operand = tree.operands().get(n);
            OptionalLong shift = shift(operand, index);
            found = tree instanceof Read read && shift.isPresent()
                    ? within(read.source(), n, seen)
                            .map(faces -> new TileFaces(faces.side, faces.phase + shift.getAsLong()))
                    : find(operand, index, seen);
        }
        return found;
    }

    private static Optional<TileFaces> within(Source source, int axis, Set<Expr> seen) {
        if (source instanceof Marray array) {
            return find(array.body(), array.axes().get(axis), seen);
        }
        if (source instanceof Leaf.Values values && !(values.array() instanceof MemoryArray)) {
            Domain tile = values.array().grid().unit();
            return Optional.of(new TileFaces(tile.extent(axis), -tile.lo(axis)));
        }
        return Optional.empty();
    }

    /** What a coordinate adds to the index, if it does no more than that. */
    private static OptionalLong shift(Expr coordinate, Index index) {
        if (coordinate instanceof Apply sum
                && sum.primitive() == Primitive.ADD
                && sum.operand(1) instanceof Constant step) {
            return shift(sum.operand(0), index).stream()
                    .map(inner -> inner + step.bits())
                    .findFirst();
        }
        return coordinate.equals(index) ? OptionalLong.of(0) : OptionalLong.empty();
    }
}
