package io.tilefuse.jit.source;

import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.jit.run.PrimitiveMethod;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tree.Primitive;
import java.util.List;

/** Java's spelling of types, numbers and primitives. A bool is an int that is 0 or 1. */
final class Expressions {
    private Expressions() {}

    static String name(Atom cell) {
        return Channel.allocate(cell, 0).values().getClass().getComponentType().getName();
    }

    static String name(MachineType type) {
        return name(type.storage());
    }

    static String literal(MachineType type, long bits) {
        if (!type.isFloating()) {
            return bits + (type.isWide() ? "L" : "");
        }
        double number = Double.longBitsToDouble(bits);
        if (Double.isInfinite(number)) {
            return (type.isWide() ? "Double" : "Float") + (number < 0 ? ".NEGATIVE_INFINITY" : ".POSITIVE_INFINITY");
        }
        return number + (type.isWide() ? "" : "f");
    }

    /** Each operand is a variable, an array's cell or a literal. */
    static String apply(Primitive primitive, MachineType result, List<String> operands) {
        return switch (primitive) {
            case ADD -> String.join(" + ", operands);
            case SUBTRACT -> String.join(" - ", operands);
            case MULTIPLY -> String.join(" * ", operands);
            case DIVIDE -> result.isFloating() ? String.join(" / ", operands) : call(primitive, result, operands);
            case REMAINDER -> result.isFloating() ? String.join(" % ", operands) : call(primitive, result, operands);
            case AND -> String.join(" & ", operands);
            case OR -> String.join(" | ", operands);
            case XOR -> String.join(" ^ ", operands);
            case SHIFT_RIGHT -> String.join(" >> ", operands);
            case NOT -> operands.get(0) + " ^ 1";
            case CONVERT -> "(" + name(result) + ") " + operands.get(0);
            default -> call(primitive, result, operands);
        };
    }

    private static String call(Primitive primitive, MachineType result, List<String> operands) {
        PrimitiveMethod function = PrimitiveMethod.of(primitive);
        String cast = PrimitiveMethod.takesOnlyDoubles(primitive) && result == MachineType.FLOAT ? "(float) " : "";
        String owner = function.owner() == Math.class ? "Math." : "";
        return cast + owner + function.name() + "(" + String.join(", ", operands) + ")";
    }
}
