package io.tilefuse.jit.lower;

import io.tilefuse.jit.ir.Instruction;
import io.tilefuse.jit.ir.Instruction.Compute;
import io.tilefuse.jit.ir.Instruction.Constant;
import io.tilefuse.jit.ir.Instruction.Load;
import io.tilefuse.jit.ir.Pace;
import io.tilefuse.jit.ir.Port;
import io.tilefuse.jit.ir.Type;
import io.tilefuse.model.tree.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A whole program as instructions, each named by its number, before they have an order. Equal ones are shared. */
final class Graph {
    private record Node(Instruction instruction, Pace pace, boolean wide) {}

    private final List<Node> nodes = new ArrayList<>();
    private final Map<Instruction, Integer> numbers = new HashMap<>();
    private final List<Port> ports = new ArrayList<>();
    private final Map<Port, Integer> streams = new HashMap<>();
    private final List<Integer> effects = new ArrayList<>();
    private int arguments;

    int add(Instruction instruction) {
        return numbers.computeIfAbsent(instruction, this::append);
    }

    private int append(Instruction instruction) {
        Pace pace = Pace.CALL;
        if (instruction instanceof Load load) {
            pace = load.pace();
            arguments = pace == Pace.CALL ? Math.max(arguments, load.slot() + 1) : arguments;
        } else if (instruction instanceof Compute) {
            for (int operand : instruction.operands()) {
                pace = pace(operand).compareTo(pace) > 0 ? pace(operand) : pace;
            }
        } else if (!instruction.isLeaf()) {
            pace = Pace.CELL;
            effects.add(nodes.size());
        }
        Type type = instruction.type();
        nodes.add(new Node(
                instruction,
                pace,
                type == Type.BOOL ? isWide(instruction.operands().get(0)) : type.isWide()));
        return nodes.size() - 1;
    }

    int constant(Type type, long number) {
        return add(Constant.of(type, number));
    }

    /** The primitive applied to operands whose types tell the result's, or something simpler of the same value. */
    int apply(Primitive primitive, Integer... operands) {
        Type type = primitive.isComparison() ? Type.BOOL : type(operands[operands.length - 1]);
        return Peepholes.simplify(this, new Compute(type, primitive, List.of(operands)));
    }

    int convert(int value, Type type) {
        return type(value) == type
                ? value
                : Peepholes.simplify(this, new Compute(type, Primitive.CONVERT, List.of(value)));
    }

    /** The number of a port's stream. */
    int stream(Port port) {
        return streams.computeIfAbsent(port, added -> {
            ports.add(added);
            return ports.size() - 1;
        });
    }

    Instruction get(int value) {
        return nodes.get(value).instruction;
    }

    Type type(int value) {
        return get(value).type();
    }

    Pace pace(int value) {
        return nodes.get(value).pace;
    }

    /** Whether the value has 64 bits, or is a bool that comes of comparing such values. */
    boolean isWide(int value) {
        return nodes.get(value).wide;
    }

    List<Integer> atPace(Pace pace, List<Integer> values) {
        return values.stream().filter(value -> pace(value) == pace).toList();
    }

    int size() {
        return nodes.size();
    }

    List<Port> ports() {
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
