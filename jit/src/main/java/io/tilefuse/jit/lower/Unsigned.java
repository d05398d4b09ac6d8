package io.tilefuse.jit.lower;

import static io.tilefuse.model.tree.Primitive.ADD;
import static io.tilefuse.model.tree.Primitive.AND;
import static io.tilefuse.model.tree.Primitive.DIVIDE;
import static io.tilefuse.model.tree.Primitive.EQUAL;
import static io.tilefuse.model.tree.Primitive.LESS;
import static io.tilefuse.model.tree.Primitive.LESS_EQUAL;
import static io.tilefuse.model.tree.Primitive.MULTIPLY;
import static io.tilefuse.model.tree.Primitive.OR;
import static io.tilefuse.model.tree.Primitive.REMAINDER;
import static io.tilefuse.model.tree.Primitive.SELECT;
import static io.tilefuse.model.tree.Primitive.SHIFT_RIGHT;
import static io.tilefuse.model.tree.Primitive.SUBTRACT;
import static io.tilefuse.model.tree.Primitive.XOR;

import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.model.tree.Primitive;

/** Unsigned 32- and 64-bit arithmetic as formulas over the signed, so that no back end has to know of it. */
final class Unsigned {
    private final Graph graph;

    Unsigned(Graph graph) {
        this.graph = graph;
    }

    int apply(Primitive primitive, Integer... operands) {
        int a = operands[0];
        int b = operands[operands.length - 1];
        return switch (primitive) {
            case LESS, LESS_EQUAL -> graph.apply(primitive, flipSign(a), flipSign(b));
            case MIN, MAX -> flipSign(graph.apply(primitive, flipSign(a), flipSign(b)));
            case DIVIDE, REMAINDER ->
                graph.type(a) == MachineType.INT
                        ? graph.convert(graph.apply(primitive, widen(a), widen(b)), MachineType.INT)
                        : divideLongs(primitive, a, b);
            default -> graph.apply(primitive, operands);
        };
    }

    /** An unsigned int as a long. */
    int widen(int value) {
        return graph.apply(AND, graph.convert(value, MachineType.LONG), number(0xffff_ffffL));
    }

    int toFloating(int value, MachineType type) {
        if (graph.type(value) == MachineType.INT) {
            int lowered = graph.convert(flipSign(value), MachineType.DOUBLE);
            return graph.convert(graph.apply(ADD, lowered, graph.constant(MachineType.DOUBLE, 1L << 31)), type);
        }
        // The bit that halving drops is kept in the last place, where it still breaks ties in rounding.
        int half = graph.convert(graph.apply(OR, halve(value), graph.apply(AND, value, number(1))), type);
        return graph.apply(SELECT, isHuge(value), graph.apply(ADD, half, half), graph.convert(value, type));
    }

    /** A floating value as an unsigned long. */
    int fromFloating(int value) {
        int lowered = graph.apply(ADD, value, graph.constant(graph.type(value), Long.MIN_VALUE));
        int small = graph.apply(LESS, lowered, graph.constant(graph.type(value), 0));
        return graph.apply(
                SELECT,
                small,
                graph.convert(value, MachineType.LONG),
                flipSign(graph.convert(lowered, MachineType.LONG)));
    }

    /** Twice the quotient of half the dividend is at most 1 too small, and so is 0 when the divisor is huge. */
    private int divideLongs(Primitive primitive, int a, int b) {
        int half = graph.apply(DIVIDE, halve(a), b);
        int estimate = graph.apply(SELECT, isHuge(b), number(0), graph.apply(ADD, half, half));
        int rest = graph.apply(SUBTRACT, a, graph.apply(MULTIPLY, estimate, b));
        int oneMore = apply(LESS_EQUAL, b, rest);
        int result = primitive == REMAINDER
                ? graph.apply(SELECT, oneMore, graph.apply(SUBTRACT, rest, b), rest)
                : graph.apply(SELECT, oneMore, graph.apply(ADD, estimate, number(1)), estimate);
        return graph.apply(SELECT, graph.apply(EQUAL, b, number(0)), number(0), result);
    }

    /** Maps unsigned order onto signed order, and back. */
    private int flipSign(int value) {
        MachineType type = graph.type(value);
        return graph.apply(XOR, value, graph.constant(type, type.storage().least()));
    }

    private int halve(int value) {
        return graph.apply(AND, graph.apply(SHIFT_RIGHT, value, number(1)), number(Long.MAX_VALUE));
    }

    private int isHuge(int value) {
        return graph.apply(LESS, value, number(0));
    }

    private int number(long number) {
        return graph.constant(MachineType.LONG, number);
    }
}
