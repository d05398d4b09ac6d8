package io.tilefuse.jit.lower;

import static io.tilefuse.model.tree.Primitive.AND;
import static io.tilefuse.model.tree.Primitive.LESS;
import static io.tilefuse.model.tree.Primitive.NOT;
import static io.tilefuse.model.tree.Primitive.OR;
import static io.tilefuse.model.tree.Primitive.SELECT;

import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.model.tree.Primitive;
import java.util.List;

/** Turns an operation on atoms into instructions on the narrowest machine types that give the same result. */
final class MachineTypes {
    private final Graph graph;
    private final Unsigned unsigned;

    MachineTypes(Graph graph) {
        this.graph = graph;
        this.unsigned = new Unsigned(graph);
    }

    LoweredValue apply(Primitive primitive, Atom result, List<LoweredValue> operands) {
        LoweredValue last = operands.get(operands.size() - 1);
        if (primitive == Primitive.CONVERT) {
            return convert(last, result);
        }
        Integer[] nodes = operands.stream().map(LoweredValue::node).toArray(Integer[]::new);
        if (last.atom().isFloating()) {
            return new LoweredValue(result, graph.apply(primitive, nodes));
        }
        if (last.atom() == Atom.BOOL) {
            return new LoweredValue(result, onBools(primitive, nodes));
        }
        Range range = Range.of(
                        primitive, operands.stream().map(LoweredValue::range).toList())
                .as(result);
        boolean needsLongs = last.atom().bytes() == Long.BYTES
                && (!range.fits(Atom.LONG)
                        || primitive == Primitive.SHIFT_RIGHT
                        || operands.stream().anyMatch(operand -> graph.type(operand.node()) == MachineType.LONG));
        for (int i = primitive == SELECT ? 1 : 0; needsLongs && i < nodes.length; i++) {
            nodes[i] = graph.convert(nodes[i], MachineType.LONG);
        }
        boolean isUnsigned = operands.stream().anyMatch(LoweredValue::mayUseSignBit);
        return new LoweredValue(
                result, isUnsigned ? unsigned.apply(primitive, nodes) : graph.apply(primitive, nodes), range);
    }

    /** The bool that a number, 0 or 1, stands for. */
    int toBool(int number) {
        return graph.apply(LESS, graph.constant(MachineType.INT, 0), number);
    }

    /** The value as the number that a cell of its atom holds. */
    int toCell(LoweredValue value) {
        return graph.convert(toNumber(value.node()), MachineType.of(value.atom()));
    }

    private int toNumber(int node) {
        return graph.type(node) == MachineType.BOOL
                ? graph.apply(SELECT, node, graph.constant(MachineType.INT, 1), graph.constant(MachineType.INT, 0))
                : node;
    }

    private int onBools(Primitive primitive, Integer[] nodes) {
        return switch (primitive) {
            case AND, OR, XOR, NOT -> graph.apply(primitive, nodes);
            case SELECT -> {
                int ifTrue = graph.apply(AND, nodes[0], nodes[1]);
                yield graph.apply(OR, ifTrue, graph.apply(AND, graph.apply(NOT, nodes[0]), nodes[2]));
            }
            default -> {
                int result = graph.apply(primitive, toNumber(nodes[0]), toNumber(nodes[1]));
                yield primitive.isComparison() ? result : toBool(result);
            }
        };
    }

    private LoweredValue convert(LoweredValue value, Atom atom) {
        MachineType type = MachineType.of(atom);
        int node = toNumber(value.node());
        if (atom.isFloating()) {
            return new LoweredValue(
                    atom, value.mayUseSignBit() ? unsigned.toFloating(node, type) : graph.convert(node, type));
        }
        if (value.atom().isFloating()) {
            int whole = atom == Atom.UINT64
                    ? unsigned.fromFloating(node)
                    : graph.convert(node, atom == Atom.ULONG ? MachineType.LONG : type);
            return new LoweredValue(atom, graph.convert(whole, type));
        }
        Range range = value.range().as(atom);
        if (type == MachineType.LONG && range.fits(Atom.LONG)) {
            return new LoweredValue(atom, node, range);
        }
        boolean zeroExtends = type == MachineType.LONG && value.atom() == Atom.ULONG;
        return new LoweredValue(atom, zeroExtends ? unsigned.widen(node) : graph.convert(node, type), range);
    }
}
