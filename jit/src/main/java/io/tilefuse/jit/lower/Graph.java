package io.tilefuse.jit.lower;

import io.tilefuse.jit.ir.CallerStream;
import io.tilefuse.jit.ir.ChangeRate;
import io.tilefuse.jit.ir.Instruction;
import io.tilefuse.jit.ir.Instruction.Compute;
import io.tilefuse.jit.ir.Instruction.Constant;
import io.tilefuse.jit.ir.Instruction.Load;
import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.model.tree.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A whole program as instructions, each named by its number, before they have an order. Equal ones are shared. */
final class Graph {
    private record Node(Instruction instruction, ChangeRate pace, boolean wide) {}

    private final List<Node> nodes = new ArrayList<>();
    private final Map<Instruction, Integer> numbers = new HashMap<>();
    private final List<CallerStream> ports = new ArrayList<>();
    private final Map<CallerStream, Integer> streams = new HashMap<>();
    private final List<Integer> effects = new ArrayList<>();
    private int arguments;

    int add(Instruction instruction) {
        return numbers.computeIfAbsent(instruction, this::append);
    }

    private int append(Instruction instruction) {
        ChangeRate pace = ChangeRate.CALL;
        if (instruction instanceof Load load) {
            pace = load.pace();
            arguments = pace == ChangeRate.CALL ? Math.max(arguments, load.slot() + 1) : arguments;
        } else if (instruction instanceof Compute) {
            for (int operand : instruction.operands()) {
                pace = pace(operand).compareTo(pace) > 0 ? pace(operand) : pace;
            }
        } else if (!instruction.isLeaf()) {
            pace = ChangeRate.CELL;
            effects.add(nodes.size());
        }
        MachineType type = instruction.type();
        nodes.add(new Node(
                instruction,
                pace,
                type == MachineType.BOOL ? isWide(instruction.operands().get(0)) : type.isWide()));
        return nodes.size() - 1;
    }

    int constant(MachineType type, long number) {
        return add(Constant.of(type, number));
    }

    /** The primitive applied to operands whose types tell the result's, or something simpler of the same value. */
    int apply(Primitive primitive, Integer... operands) {
        MachineType type = primitive.isComparison() ? MachineType.BOOL : type(operands[operands.length - 1]);
        return Peepholes.simplify(this, new Compute(type, primitive, List.of(operands)));
    }

    int convert(int value, MachineType type) {
        return type(value) == type
                ? value
                : Peepholes.simplify(this, new Compute(type, Primitive.CONVERT, List.of(value)));
    }

    /** The number of a port's stream. */
    int stream(CallerStream port) {
        return streams.computeIfAbsent(port, added -> {
            ports.add(added);
            return ports.size() - 1;
        });
    }

    Instruction get(int value) {
        return nodes.get(value).instruction;
    }

    MachineType type(int value) {
        return get(value).type();
    }

    ChangeRate pace(int value) {
        return nodes.get(value).pace;
    }

    /** Whether the value has 64 bits, or is a bool that comes of comparing such values. */
    boolean isWide(int value) {
        return nodes.get(value).wide;
    }

    List<Integer> atPace(ChangeRate pace, List<Integer> values) {
        return values.stream().filter(value -> pace(value) == pace).toList();
    }

    int size() {
        return nodes.size();
    }

    List<CallerStream> ports() {
        return ports;
    }

    /** The instructions that write to outputs. */
    List<Integer> effects() {
        return effects;
    }

    int arguments() {
        return arguments;
    }
}
