package io.tilefuse.jit.lower;

import io.tilefuse.jit.ir.Instruction;
import io.tilefuse.jit.ir.Instruction.Compute;
import io.tilefuse.jit.ir.Instruction.Constant;
import io.tilefuse.jit.ir.Instruction.Load;
import io.tilefuse.jit.ir.Instruction.Store;
import io.tilefuse.jit.ir.Loop;
import io.tilefuse.jit.ir.LoopUse;
import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.model.tree.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Copies a run of the graph into a loop of its own, loading each value from outside just before its first use. */
final class StageBuilder {
    private final Graph graph;
    private final Map<Integer, Load> homes;
    private final List<Instruction> body = new ArrayList<>();
    private final List<Integer> slots = new ArrayList<>();
    private final Map<Integer, Integer> places = new HashMap<>();
    private final Map<Constant, Integer> constants = new HashMap<>();

    /** The homes tell where earlier loops left their values. */
    StageBuilder(Graph graph, Map<Integer, Load> homes) {
        this.graph = graph;
        this.homes = homes;
    }

    void add(int value) {
        Instruction instruction = graph.get(value);
        places.put(
                value,
                append(
                        instruction,
                        instruction.operands().stream().map(this::place).toList()));
    }

    /** Leaves a value of this loop where a later one will load it. */
    void save(int value, Load home) {
        int number = place(value);
        if (graph.type(value) == MachineType.BOOL) {
            number = compute(MachineType.INT, Primitive.SELECT, number, bit(1), bit(0));
        }
        append(new Store(home.pace(), home.cell(), home.slot(), number), List.of(number));
    }

    LoopUse build() {
        return new LoopUse(new Loop(body), List.copyOf(slots));
    }

    private int place(int value) {
        return places.computeIfAbsent(value, this::fetch);
    }

    private int fetch(int value) {
        if (graph.get(value) instanceof Constant constant) {
            return constant(constant);
        }
        Load home = homes.get(value);
        int number = append(home == null ? graph.get(value) : home, List.of());
        return graph.type(value) == MachineType.BOOL
                ? compute(MachineType.BOOL, Primitive.LESS, bit(0), number)
                : number;
    }

    private int bit(int number) {
        return constant(Constant.of(MachineType.INT, number));
    }

    private int constant(Constant constant) {
        return constants.computeIfAbsent(constant, added -> append(added, List.of()));
    }

    private int compute(MachineType type, Primitive primitive, Integer... operands) {
        return append(new Compute(type, primitive, List.of(operands)), List.of(operands));
    }

    private int append(Instruction instruction, List<Integer> operands) {
        body.add(instruction.renumber(operands, slot -> {
            slots.add(slot);
            return slots.size() - 1;
        }));
        return body.size() - 1;
    }
}
