package io.tilefuse.jit.lower;

import io.tilefuse.jit.ir.ChangeRate;
import io.tilefuse.jit.ir.LoopNest;
import io.tilefuse.model.plan.Program;
import java.util.List;

/** The way from a program to its loops. */
public final class Lowering {
    private Lowering() {}

    public static LoopNest lower(Program program, RowVariation variation, BackEndLimits target) {
        Graph graph = Translation.translate(program, variation);
        List<Integer> order = InstructionOrder.order(graph); // after the peepholes, to drop what they left unused
        List<Integer> perCall = graph.atPace(ChangeRate.CALL, order);
        List<Integer> perRow = graph.atPace(ChangeRate.ROW, order);
        List<List<Integer>> perCell = LoopSplitting.split(graph, graph.atPace(ChangeRate.CELL, order), target);
        return LoopLinking.link(
                graph, target, perCall, perRow, perCell); // last: only now is it known which values cross loops
    }
}
