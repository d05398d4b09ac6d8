package io.tilefuse.jit.bytecode;

import static org.objectweb.asm.Type.DOUBLE_TYPE;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;
import static org.objectweb.asm.Type.getType;

import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.jit.run.PrimitiveMethod;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tree.Primitive;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Writes instructions on single numbers, which are on the operand stack. A bool is an int that is 0 or 1. */
final class ScalarCode {
    private final GeneratorAdapter code;

    ScalarCode(GeneratorAdapter code) {
        this.code = code;
    }

    static org.objectweb.asm.Type arrayOf(Atom cell) {
        return getType(Channel.allocate(cell, 0).values().getClass());
    }

    static org.objectweb.asm.Type jvm(MachineType type) {
        return arrayOf(type.storage()).getElementType();
    }

    /** Pushes the number that has these {@linkplain Atom bits}. */
    void push(MachineType type, long bits) {
        switch (type) {
            case BOOL, INT -> code.push((int) bits);
            case LONG -> code.push(bits);
            case FLOAT -> code.push((float) Double.longBitsToDouble(bits));
            case DOUBLE -> code.push(Double.longBitsToDouble(bits));
        }
    }

    void fromBits(MachineType type) {
        if (type.isFloating()) {
            code.invokeStatic(getType(Double.class), Method.getMethod("double longBitsToDouble(long)"));
        }
        code.cast(type.isFloating() ? DOUBLE_TYPE : LONG_TYPE, jvm(type));
    }

    Local keep(MachineType type) {
        Local local = new Local(code.newLocal(jvm(type)), type);
        code.storeLocal(local.number());
        return local;
    }

    /** Replaces an array and an index with the cell's value. */
    void loadCell(Atom cell) {
        code.arrayLoad(arrayOf(cell).getElementType());
        if (cell == Atom.CHAR || cell == Atom.USHORT) {
            code.push((int) cell.greatest());
            code.math(GeneratorAdapter.AND, INT_TYPE);
        }
    }

    /** Takes an array and an index, and combines the cell there with the value. */
    void combineIntoCell(Primitive primitive, Local value) {
        code.dup2();
        code.arrayLoad(jvm(value.type()));
        code.loadLocal(value.number());
        apply(primitive, value.type(), value.type());
        code.arrayStore(jvm(value.type()));
    }

    Local compute(Primitive primitive, MachineType result, List<Local> operands) {
        for (Local operand : operands) {
            code.loadLocal(operand.number());
            code.cast(
                    jvm(operand.type()),
                    jvm(PrimitiveMethod.takesOnlyDoubles(primitive) ? MachineType.DOUBLE : operand.type()));
        }
        apply(primitive, result, operands.get(operands.size() - 1).type());
        return keep(result);
    }

    private void apply(Primitive primitive, MachineType result, MachineType operand) {
        org.objectweb.asm.Type type = jvm(operand);
        switch (primitive) {
            case ADD -> code.math(GeneratorAdapter.ADD, type);
            case SUBTRACT -> code.math(GeneratorAdapter.SUB, type);
            case MULTIPLY -> code.math(GeneratorAdapter.MUL, type);
            case AND -> code.math(GeneratorAdapter.AND, type);
            case OR -> code.math(GeneratorAdapter.OR, type);
            case XOR -> code.math(GeneratorAdapter.XOR, type);
            case NOT -> code.not();
            case CONVERT -> code.cast(type, jvm(result));
            case SHIFT_RIGHT -> {
                code.cast(type, INT_TYPE);
                code.math(GeneratorAdapter.SHR, type);
            }
            default -> {
                if (operand.isFloating() && (primitive == Primitive.DIVIDE || primitive == Primitive.REMAINDER)) {
                    code.math(primitive == Primitive.DIVIDE ? GeneratorAdapter.DIV : GeneratorAdapter.REM, type);
                } else {
                    call(primitive, result, operand);
                }
            }
        }
    }

    private void call(Primitive primitive, MachineType result, MachineType operand) {
        PrimitiveMethod function = PrimitiveMethod.of(primitive);
        org.objectweb.asm.Type[] parameters = new org.objectweb.asm.Type[primitive.arity()];
        Arrays.fill(parameters, jvm(PrimitiveMethod.takesOnlyDoubles(primitive) ? MachineType.DOUBLE : operand));
        if (primitive == Primitive.SELECT) {
            parameters[0] = INT_TYPE;
        }
        org.objectweb.asm.Type returned =
                jvm(PrimitiveMethod.takesOnlyDoubles(primitive) ? MachineType.DOUBLE : result);
        code.invokeStatic(getType(function.owner()), new Method(function.name(), returned, parameters));
        code.cast(returned, jvm(result));
    }
}
