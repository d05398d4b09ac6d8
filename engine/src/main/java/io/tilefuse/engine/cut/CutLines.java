package io.tilefuse.engine.cut;

import io.tilefuse.model.plan.Access;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Step;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The places at which the last fragment of a picture can be cut, each given by the steps whose values cross it.
 *
 * <p>The best line runs just after the inputs, since it leaves all of the fragment's numbers to the browser. But a slope
 * reads nine cells for each of its own. So the further lines leave ever more to the server: all steps that rest on inputs
 * and lie at least so many steps before the results. A threshold is among the last to go.
 */
final class CutLines {
    static final int ROWS = 0;
    static final int COLUMNS = 1;

    private static final int MOST_LINES = 32;

    private final List<Step> steps;
    private final BitSet restsOnInputs = new BitSet();
    private final List<BitSet> varies = List.of(new BitSet(), new BitSet());
    private final BitSet results = new BitSet();

    /** For each step, the longest way to a result. */
    private final int[] heights;

    CutLines(Fragment fragment) {
        steps = fragment.program().steps();
        heights = new int[steps.size()];
        fragment.program().sinks().forEach(sink -> results.set(sink.value()));
        for (int place = 0; place < steps.size(); place++) {
            Step step = steps.get(place);
            restsOnInputs.set(
                    place, step instanceof Step.Input || operands(place).anyMatch(restsOnInputs::get));
            for (int axis = ROWS; axis <= COLUMNS; axis++) {
                BitSet along = varies.get(axis);
                along.set(place, moves(fragment, step, axis) || operands(place).anyMatch(along::get));
            }
        }
        for (int place = steps.size() - 1; place >= 0; place--) {
            int above = heights[place] + 1;
            operands(place).forEach(operand -> heights[operand] = Math.max(heights[operand], above));
        }
    }

    /** An input is 0 where it is not needed, so one that is needed only in a part varies too. */
    private static boolean moves(Fragment fragment, Step step, int axis) {
        if (step instanceof Step.Input input) {
            Access read = fragment.inputs().get(input.slot());
            return read.moves(axis)
                    || !read.needed().interval(axis).equals(fragment.space().interval(axis));
        }
        return step instanceof Step.Ramp ramp
                && fragment.ramps().get(ramp.slot()).factor(axis) != 0;
    }

    private IntStream operands(int place) {
        return steps.get(place) instanceof Step.Operation operation
                ? operation.operands().stream().mapToInt(Integer::intValue)
                : IntStream.empty();
    }

    /** Those that leave the most to the browser come first. */
    Stream<List<Integer>> all() {
        return IntStream.concat(IntStream.of(Integer.MAX_VALUE), IntStream.iterate(MOST_LINES, n -> n >= 0, n -> n - 1))
                .mapToObj(this::crossing)
                .distinct();
    }

    private List<Integer> crossing(int leastHeight) {
        BitSet onServer = new BitSet();
        restsOnInputs.stream()
                .filter(place -> steps.get(place) instanceof Step.Input || heights[place] >= leastHeight)
                .forEach(onServer::set);
        BitSet wanted = (BitSet) results.clone();
        IntStream.range(0, steps.size())
                .filter(place -> !onServer.get(place))
                .flatMap(this::operands)
                .forEach(wanted::set);
        wanted.and(onServer);
        return wanted.stream().boxed().toList();
    }

    boolean varies(int step, int axis) {
        return varies.get(axis).get(step);
    }

    /** About how many bytes cross a line for each cell. A value that is the same along an axis is next to nothing. */
    double bytes(List<Integer> line) {
        return line.stream()
                .filter(step -> varies(step, ROWS) && varies(step, COLUMNS))
                .mapToDouble(step -> CutCosts.bytesOf(steps.get(step).type()))
                .sum();
    }
}
