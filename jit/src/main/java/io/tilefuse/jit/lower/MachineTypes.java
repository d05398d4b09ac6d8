package io.tilefuse.jit.lower;

import static io.tilefuse.model.tree.Primitive.AND;
import static io.tilefuse.model.tree.Primitive.LESS;
import static io.tilefuse.model.tree.Primitive.NOT;
import static io.tilefuse.model.tree.Primitive.OR;
import static io.tilefuse.model.tree.Primitive.SELECT;

import io.tilefuse.jit.ir.Type;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.type.Atom;
import java.util.List;

/** Turns an operation on atoms into instructions on the narrowest machine types that give the same result. */
final class MachineTypes {
    private final Graph graph;
    private final Unsigned unsigned;

    MachineTypes(Graph graph) {
        this.graph = graph;
        this.unsigned = new Unsigned(graph);
    }

    Value apply(Primitive primitive, Atom result, List<Value> operands) {
        Value last = operands.get(operands.size() - 1);
        if (primitive == Primitive.CONVERT) {
            return convert(last, result);
        }
        Integer[] nodes = operands.stream().map(Value::node).toArray(Integer[]::new);
        if (last.atom().isFloating()) {
            return new Value(result, graph.apply(primitive, nodes));
        }
        if (last.atom() == Atom.BOOL) {
            return new Value(result, onBools(primitive, nodes));
        }
        Range range = Range.of(primitive, operands.stream().map(Value::range).toList())
                .as(result);
        boolean needsLongs = last.atom().bytes() == Long.BYTES
                && (!range.fits(Atom.LONG)
                        || primitive == Primitive.SHIFT_RIGHT
                        || operands.stream().anyMatch(operand -> graph.type(operand.node()) == Type.LONG));
        for (int i = primitive == SELECT ? 1 : 0; needsLongs && i < nodes.length; i++) {
            nodes[i] = graph.convert(nodes[i], Type.LONG);
        }
        boolean isUnsigned = operands.stream().anyMatch(Value::mayUseSignBit);
        return new Value(result, isUnsigned ? unsigned.apply(primitive, nodes) : graph.apply(primitive, nodes), range);
    }

    /** The bool that a number, 0 or 1, stands for. */
    int toBool(int number) {
        return graph.apply(LESS, graph.constant(Type.INT, 0), number);
    }

    /** The value as the number that a cell of its atom holds. */
    int toCell(Value value) {
        return graph.convert(toNumber(value.node()), Type.of(value.atom()));
    }

    private int toNumber(int node) {
        return graph.type(node) == Type.BOOL
                ? graph.apply(SELECT, node, graph.constant(Type.INT, 1), graph.constant(Type.INT, 0))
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

    private Value convert(Value value, Atom atom) {
        Type type = Type.of(atom);
        int node = toNumber(value.node());
        if (atom.isFloating()) {
            return new Value(atom, value.mayUseSignBit() ? unsigned.toFloating(node, type) : graph.convert(node, type));
        }
        if (value.atom().isFloating()) {
            int whole = atom == Atom.UINT64
                    ? unsigned.fromFloating(node)
                    : graph.convert(node, atom == Atom.ULONG ? Type.LONG : type);
            return new Value(atom, graph.convert(whole, type));
        }
        Range range = value.range().as(atom);
        if (type == Type.LONG && range.fits(Atom.LONG)) {
            return new Value(atom, node, range);
        }
        boolean zeroExtends = type == Type.LONG && value.atom() == Atom.ULONG;
        return new Value(atom, zeroExtends ? unsigned.widen(node) : graph.convert(node, type), range);
    }
}
