package io.tilefuse.jit.wasm;

import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.model.tree.Primitive;
import java.util.OptionalInt;

/** The vector instructions that exist for several types of lane. Each row lists those for int, long, float and double. */
final class LaneOpcodes {
    private static final int NONE = -1;

    private LaneOpcodes() {}

    /** The one instruction that has a primitive's meaning for operands of a type, if there is one. */
    static OptionalInt of(Primitive primitive, MachineType operand) {
        int opcode = switch (primitive) {
            case ADD -> pick(operand, 174, 206, 228, 240);
            case SUBTRACT -> pick(operand, 177, 209, 229, 241);
            case MULTIPLY -> pick(operand, 181, 213, 230, 242);
            case DIVIDE -> pick(operand, NONE, NONE, 231, 243);
            case MIN -> pick(operand, 182, NONE, 232, 244);
            case MAX -> pick(operand, 184, NONE, 233, 245);
            case ABS -> pick(operand, 160, 192, 224, 236);
            case LESS -> pick(operand, 57, 216, 67, 73);
            case LESS_EQUAL -> pick(operand, 61, 218, 69, 75);
            case EQUAL -> pick(operand, 55, 214, 65, 71);
            case FLOOR -> pick(operand, NONE, NONE, 104, 117);
            case CEIL -> pick(operand, NONE, NONE, 103, 116);
            case SQRT -> pick(operand, NONE, NONE, 227, 239);
            case NOT -> 77;
            case AND -> 78;
            case OR -> 80;
            case XOR -> 81;
            default -> NONE;
        };
        return opcode == NONE ? OptionalInt.empty() : OptionalInt.of(opcode);
    }

    static int splat(MachineType type) {
        return pick(type, 17, 18, 19, 20);
    }

    static int extractLane(MachineType type) {
        return pick(type, 27, 29, 31, 33);
    }

    static int replaceLane(MachineType type) {
        return pick(type, 28, 30, 32, 34);
    }

    private static int pick(MachineType type, int ints, int longs, int floats, int doubles) {
        return switch (type) {
            case BOOL, INT -> ints;
            case LONG -> longs;
            case FLOAT -> floats;
            case DOUBLE -> doubles;
        };
    }
}
