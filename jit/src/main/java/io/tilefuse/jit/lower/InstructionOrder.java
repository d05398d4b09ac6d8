package io.tilefuse.jit.lower;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/**
 * Orders the instructions that outputs need, leaves aside, so that few values are alive at once.
 *
 * <p>Each output is walked depth first, the operand that needs the most room before the others (as Sethi and Ullman
 * do). Then the walks are zipped together: a later output's work moves up to just after the shared value that it waits
 * for. So the three bands of a classified image advance class by class, and each class's test dies at once.
 */
final class InstructionOrder {
    private final Graph graph;
    private final int[] room;
    private final boolean[] placed;
    private final List<Integer> order = new ArrayList<>();

    /** For each placed value, the place in the first output's walk that it goes with. */
    private final int[] anchors;

    private InstructionOrder(Graph graph) {
        this.graph = graph;
        room = new int[graph.size()];
        placed = new boolean[graph.size()];
        anchors = new int[graph.size()];
        for (int value = 0; value < room.length; value++) {
            List<Integer> operands = neediestFirst(value);
            for (int held = 0; held < operands.size(); held++) {
                room[value] = Math.max(room[value], room[operands.get(held)] + held);
            }
            room[value] = Math.max(room[value], 1);
        }
    }

    static List<Integer> order(Graph graph) {
        InstructionOrder ordering = new InstructionOrder(graph);
        graph.effects().forEach(ordering::walk);
        ordering.order.sort(Comparator.comparingInt(value -> ordering.anchors[value]));
        return ordering.order;
    }

    private void walk(int effect) {
        boolean isFirst = order.isEmpty();
        int anchor = 0;
        Deque<Integer> path = new ArrayDeque<>(List.of(effect));
        while (!path.isEmpty()) {
            List<Integer> waiting = neediestFirst(path.element());
            if (waiting.isEmpty()) {
                int value = path.pop();
                for (int operand : graph.get(value).operands()) {
                    anchor = Math.max(anchor, anchors[operand]);
                }
                anchors[value] = isFirst ? order.size() : anchor;
                placed[value] = true;
                order.add(value);
            } else {
                path.push(waiting.get(0));
            }
        }
    }

    /** The operands that are still to be computed. */
    private List<Integer> neediestFirst(int value) {
        List<Integer> operands = new ArrayList<>(graph.get(value).operands());
        operands.removeIf(operand -> placed[operand] || graph.get(operand).isLeaf());
        operands.sort((a, b) -> room[b] - room[a]);
        return operands;
    }
}
