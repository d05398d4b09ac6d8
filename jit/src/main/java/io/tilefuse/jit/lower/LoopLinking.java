package io.tilefuse.jit.lower;

import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.ir.ChangeRate;
import io.tilefuse.jit.ir.Instruction.Load;
import io.tilefuse.jit.ir.LoopNest;
import io.tilefuse.jit.ir.LoopUse;
import io.tilefuse.jit.ir.ScratchStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Joins loops: a value that a later loop needs gets a scalar or a scratch stream, which is reused once it is dead. */
final class LoopLinking {
    /** A few strips this long fit in the first-level cache together. */
    private static final int USUAL_STRIP = 1024;

    private static final int SHORTEST_STRIP = 32;

    /** Strips shrink to keep the cells of all live values within this number, and so a thread's buffers small. */
    private static final int MOST_LIVE_CELLS = 128 * 1024;

    private final Graph graph;
    private final List<ScratchStream> scratch = new ArrayList<>();
    private final Map<Atom, Deque<Integer>> unused = new EnumMap<>(Atom.class);
    private final Map<Integer, Load> homes = new HashMap<>();

    /** For each value, how many of its uses are still to be linked. */
    private final int[] uses;

    private int scalars;
    private int mostLive;

    private LoopLinking(Graph graph) {
        this.graph = graph;
        this.uses = new int[graph.size()];
        this.scalars = graph.arguments();
    }

    static LoopNest link(
            Graph graph,
            BackEndLimits target,
            List<Integer> perCall,
            List<Integer> perRow,
            List<List<Integer>> perCell) {
        LoopLinking linking = new LoopLinking(graph);
        linking.countUses(perCall);
        linking.countUses(perRow);
        perCell.forEach(linking::countUses);
        List<LoopUse> callStages = linking.stages(List.of(perCall));
        List<LoopUse> rowStages = linking.stages(List.of(perRow));
        List<LoopUse> cellStages = linking.stages(perCell);
        return new LoopNest(
                List.copyOf(graph.ports()),
                List.copyOf(linking.scratch),
                graph.arguments(),
                linking.scalars,
                callStages,
                rowStages,
                cellStages,
                linking.stripCells(target));
    }

    private void countUses(List<Integer> loop) {
        loop.forEach(value -> graph.get(value).operands().forEach(operand -> uses[operand]++));
    }

    private List<LoopUse> stages(List<List<Integer>> loops) {
        return loops.stream().filter(loop -> !loop.isEmpty()).map(this::stage).toList();
    }

    private LoopUse stage(List<Integer> loop) {
        StageBuilder stage = new StageBuilder(graph, homes);
        List<Load> dead = new ArrayList<>();
        for (int value : loop) {
            stage.add(value);
        }
        for (int value : loop) {
            for (int operand : graph.get(value).operands()) {
                if (--uses[operand] == 0 && graph.pace(operand) == ChangeRate.CELL && homes.containsKey(operand)) {
                    dead.add(homes.get(operand));
                }
            }
        }
        for (int value : loop) {
            if (uses[value] > 0) {
                Load home = allocate(graph.pace(value), graph.type(value).storage());
                homes.put(value, home);
                stage.save(value, home);
            }
        }
        // Freed only now, so that no loop writes a stream that it also reads.
        dead.forEach(home -> unused(home.cell()).push(home.slot()));
        LoopUse built = stage.build();
        mostLive = Math.max(mostLive, built.loop().mostAlive());
        return built;
    }

    private Load allocate(ChangeRate pace, Atom cell) {
        if (pace == ChangeRate.CALL) {
            return new Load(pace, cell, scalars++);
        }
        if (unused(cell).isEmpty()) {
            scratch.add(new ScratchStream(cell, pace == ChangeRate.CELL));
            return new Load(pace, cell, graph.ports().size() + scratch.size() - 1);
        }
        return new Load(pace, cell, unused(cell).pop());
    }

    private Deque<Integer> unused(Atom cell) {
        return unused.computeIfAbsent(cell, key -> new ArrayDeque<>());
    }

    private int stripCells(BackEndLimits target) {
        int between = scratch.size() + (target.holdsValuesInStrips() ? mostLive : 0);
        int affordable =
                Integer.highestOneBit(MOST_LIVE_CELLS / (1 + graph.ports().size() + between));
        return Math.max(SHORTEST_STRIP, Math.min(between == 0 ? LoopNest.LONGEST_STRIP : USUAL_STRIP, affordable));
    }
}
