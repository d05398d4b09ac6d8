package io.tilefuse.jit.lower;

import static io.tilefuse.model.tree.Primitive.CONVERT;
import static io.tilefuse.model.tree.Primitive.LESS;
import static io.tilefuse.model.tree.Primitive.MULTIPLY;
import static io.tilefuse.model.tree.Primitive.SELECT;

import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.ir.ChangeRate;
import io.tilefuse.jit.ir.Instruction.Compute;
import io.tilefuse.jit.ir.Instruction.Constant;
import io.tilefuse.jit.ir.Instruction.Load;
import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.model.tree.Primitive;
import java.util.List;

/** Local rewrites, tried on each operation as it joins the graph. Every one keeps the value bit for bit. */
final class Peepholes {
    private static final int NONE = -1;

    private final Graph graph;

    private Peepholes(Graph graph) {
        this.graph = graph;
    }

    /** The number of the operation's value, after adding to the graph whatever that needs. */
    static int simplify(Graph graph, Compute compute) {
        Peepholes rules = new Peepholes(graph);
        List<Integer> operands = compute.operands();
        int simpler = switch (compute.primitive()) {
            case CONVERT -> rules.convert(operands.get(0), compute.type());
            case MULTIPLY -> rules.multiplyByBool(operands.get(0), operands.get(1));
            case LESS, LESS_EQUAL, EQUAL ->
                rules.compareUnwidened(compute.primitive(), operands.get(0), operands.get(1));
            case SELECT -> rules.keepStoredBool(compute);
            default -> NONE;
        };
        return simpler == NONE ? graph.add(compute) : simpler;
    }

    private int convert(int value, MachineType type) {
        if (graph.get(value) instanceof Constant constant && constant.type() == MachineType.INT) {
            return graph.constant(type, constant.bits());
        }
        if (unwidened(value) != value) {
            return graph.convert(unwidened(value), type);
        }
        // A choice between two fixed values is made in lanes as wide as its condition's, and converts nothing per cell.
        if (is(value, SELECT)
                && graph.isWide(operand(value, 0)) == type.isWide()
                && isFixedLeaf(operand(value, 1))
                && isFixedLeaf(operand(value, 2))) {
            int ifTrue = graph.convert(operand(value, 1), type);
            return graph.apply(SELECT, operand(value, 0), ifTrue, graph.convert(operand(value, 2), type));
        }
        return NONE;
    }

    /** Only for integers: a floating zero times NaN or a negative number is not zero. */
    private int multiplyByBool(int left, int right) {
        MachineType type = graph.type(left);
        if (type.isFloating()) {
            return NONE;
        }
        if (isBit(unwidened(left))) {
            return graph.apply(SELECT, operand(unwidened(left), 0), right, graph.constant(type, 0));
        }
        return isBit(unwidened(right)) ? graph.apply(MULTIPLY, right, left) : NONE;
    }

    private int compareUnwidened(Primitive comparison, int left, int right) {
        boolean bothWidened = unwidened(left) != left && graph.type(unwidened(left)) == graph.type(unwidened(right));
        return bothWidened ? graph.apply(comparison, unwidened(left), unwidened(right)) : NONE;
    }

    /** A bool cell is 0 or 1 already. */
    private int keepStoredBool(Compute select) {
        int condition = select.operands().get(0);
        boolean isStored = select.type() == MachineType.INT
                && choosesOneOrZero(select)
                && is(condition, LESS)
                && isConstant(operand(condition, 0), 0)
                && graph.get(operand(condition, 1)) instanceof Load load
                && load.cell() == Atom.BOOL;
        return isStored ? operand(condition, 1) : NONE;
    }

    /** The 32-bit value that this one is an exact 64-bit copy of, or else the value itself. */
    private int unwidened(int value) {
        if (!is(value, CONVERT)) {
            return value;
        }
        MachineType from = graph.type(operand(value, 0));
        MachineType to = graph.type(value);
        boolean exact = from == MachineType.INT ? to.isWide() : from == MachineType.FLOAT && to == MachineType.DOUBLE;
        return exact ? operand(value, 0) : value;
    }

    private boolean isBit(int value) {
        return is(value, SELECT) && choosesOneOrZero((Compute) graph.get(value));
    }

    private boolean choosesOneOrZero(Compute select) {
        return isConstant(select.operands().get(1), 1)
                && isConstant(select.operands().get(2), 0);
    }

    private boolean isConstant(int value, long number) {
        return graph.get(value).equals(Constant.of(graph.type(value), number));
    }

    private boolean isFixedLeaf(int value) {
        return graph.get(value).isLeaf() && graph.pace(value) != ChangeRate.CELL;
    }

    private boolean is(int value, Primitive primitive) {
        return graph.get(value) instanceof Compute compute && compute.primitive() == primitive;
    }

    private int operand(int value, int place) {
        return graph.get(value).operands().get(place);
    }
}
