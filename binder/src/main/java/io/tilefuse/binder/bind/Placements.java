package io.tilefuse.binder.bind;

import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Value;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Marray;
import io.tilefuse.model.tree.Operands;
import io.tilefuse.model.tree.Read;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Keeps the fusing of named arrays from multiplying without end.
 *
 * <p>Fusing computes an array's cell anew for each place at which it is read. An expression that is written out pays
 * for each such place in its length, but a name does not: ten stencils of nine cells, each over the name of the one
 * before, reach the first array along 9^10 ways. So the ways are counted, and an array that has too many is kept whole.
 * Reading an array at the very same place, as {@code v * v} does, adds no way.
 */
final class Placements {
    private static final int MOST_FUSED = 64;

    /** The way of an array that is read where it lies. */
    private static final int IN_PLACE = 0;

    /** A way that goes on through one more read at other coordinates. */
    private record Step(Operands coordinates, int way) {}

    private final Map<Step, Integer> ways = new HashMap<>();
    private final IdentityHashMap<Expr, Set<Integer>> known = new IdentityHashMap<>();

    /** The value, which is kept whole if it is an array that reads others along too many ways. */
    Value bounded(Value value) {
        return value instanceof BoundCells array
                        && !array.isScalar()
                        && array.cell().lanes().stream()
                                .flatMap(lane -> Stream.of(lane.value(), lane.missing()))
                                .anyMatch(tree -> of(tree).size() > MOST_FUSED)
                ? array.blocking()
                : value;
    }

    /** The ways by which a tree reaches indices, and arrays that are not fused, or enough of them to be too many. */
    private Set<Integer> of(Expr tree) {
        Set<Integer> found = tree.free().isEmpty() ? Set.of() : known.get(tree);
        if (found == null) {
            StopSignal.check();
            found = new HashSet<>();
            if (tree instanceof Read read) {
                found.addAll(through(read));
            } else if (tree instanceof Index) {
                found.add(IN_PLACE);
            }
            for (Expr operand : tree.operands()) {
                if (found.size() <= MOST_FUSED) {
                    found.addAll(of(operand));
                }
            }
            known.put(tree, found);
        }
        return found;
    }

    private Collection<Integer> through(Read read) {
        if (!(read.source() instanceof Marray array) || array.blocking()) {
            return Set.of(IN_PLACE);
        }
        Set<Integer> inner = of(array.body());
        return read.operands().stream().allMatch(Index.class::isInstance)
                ? inner
                : inner.stream()
                        .map(way -> ways.computeIfAbsent(new Step(read.operands(), way), step -> ways.size() + 1))
                        .toList();
    }
}
