package io.tilefuse.engine.task;

import io.tilefuse.jit.Signature;
import io.tilefuse.model.plan.Access;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Supply;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Leaf;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * The order of a fragment's loops. They follow the layout of its largest input, whatever order the query wrote them
 * in, so a reduction over time for each pixel is one pass through memory. The innermost is the axis along which the
 * most operands are contiguous or constant.
 *
 * @param axes outermost first
 */
public record LoopOrder(Fragment fragment, List<Integer> axes) {
    /** A row shorter than this spends more time on starting than on its cells. */
    private static final double SHORT_ROW = 16;

    public static LoopOrder of(Fragment fragment) {
        List<Integer> axes = new ArrayList<>(
                IntStream.range(0, fragment.space().dimension()).boxed().toList());
        if (axes.size() > 1) {
            largestInput(fragment)
                    .ifPresent(n -> axes.sort(Comparator.comparingInt(
                            axis -> depth(fragment.inputs().get(n), axis))));
            Integer innermost = axes.get(0);
            for (Integer axis : axes) {
                innermost = penalty(fragment, axis) <= penalty(fragment, innermost) ? axis : innermost;
            }
            axes.remove(innermost);
            axes.add(innermost);
        }
        return new LoopOrder(fragment, List.copyOf(axes));
    }

    /** The input that has the most bytes to give, of those that have cells of their own. */
    static OptionalInt largestInput(Fragment fragment) {
        OptionalInt largest = OptionalInt.empty();
        double most = 0;
        for (int n = 0; n < fragment.inputs().size(); n++) {
            Access input = fragment.inputs().get(n);
            boolean isBox = input.supply() instanceof Supply.Given given && given.leaf() instanceof Leaf.Box;
            double bytes = isBox
                    ? 0
                    : (double) input.footprint(fragment.space())
                                    .map(Domain::cells)
                                    .orElse(0L)
                            * input.supply().type().bytes();
            if (bytes > most) {
                largest = OptionalInt.of(n);
                most = bytes;
            }
        }
        return largest;
    }

    /** The last axis of the input that a loop moves along, or -1. */
    private static int depth(Access input, int axis) {
        int depth = input.coordinates().size() - 1;
        while (depth >= 0 && input.coordinates().get(depth).factor(axis) == 0) {
            depth--;
        }
        return depth;
    }

    /** How many operands would have to be copied to become contiguous, plus a share for short rows. */
    private static double penalty(Fragment fragment, int axis) {
        long extent = fragment.space().extent(axis);
        if (extent == 1
                || fragment.grouping().filter(by -> by.groupAxis() == axis).isPresent()) {
            return Double.POSITIVE_INFINITY;
        }
        int outputs = fragment.program().sinks().size();
        double penalty = axis < fragment.kept() - 1 ? outputs : 0;
        for (Access input : fragment.inputs()) {
            penalty += input.moves(axis) && !input.isContiguous(axis) ? 1 : 0;
        }
        // A kernel joins short rows into long ones, or turns them, along an axis on which the same operands vary.
        Signature own = signature(fragment, axis);
        boolean lengthens = IntStream.range(0, fragment.space().dimension())
                .anyMatch(other -> other != axis
                        && fragment.space().extent(other) > 1
                        && signature(fragment, other).equals(own));
        return lengthens || extent > 4 * SHORT_ROW
                ? penalty
                : penalty + (fragment.inputs().size() + outputs) * SHORT_ROW / (double) extent;
    }

    public Signature signature() {
        return signature(fragment, axes.isEmpty() ? -1 : axes.get(axes.size() - 1));
    }

    private static Signature signature(Fragment fragment, int innermost) {
        boolean loops = innermost >= 0;
        return new Signature(
                fragment.program(),
                fragment.inputs().stream()
                        .map(input -> loops && input.moves(innermost))
                        .toList(),
                fragment.ramps().stream()
                        .map(ramp -> loops && ramp.factor(innermost) != 0)
                        .toList(),
                innermost < fragment.kept());
    }
}
