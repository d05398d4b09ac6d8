package io.tilefuse.jit.lower;

import io.tilefuse.jit.ir.LoopNest;
import io.tilefuse.jit.ir.Pace;
import io.tilefuse.model.plan.Program;
import java.util.List;

/** The way from a program to its loops. */
public final class Lowering {
    private Lowering() {}

    public static LoopNest lower(Program program, Variation variation, Target target) {
        Graph graph = Translation.translate(program, variation);
        List<Integer> order = Ordering.order(graph); // after the peepholes, to drop what they left unused
        List<Integer> perCall = graph.atPace(Pace.CALL, order);
        List<Integer> perRow = graph.atPace(Pace.ROW, order);
        List<List<Integer>> perCell = Splitting.split(graph, graph.atPace(Pace.CELL, order), target);
        return Linking.link(
                graph, target, perCall, perRow, perCell); // last: only now is it known which values cross loops
    }
}
