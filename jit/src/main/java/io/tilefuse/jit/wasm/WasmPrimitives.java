package io.tilefuse.jit.wasm;

import static io.tilefuse.model.tree.Primitive.EQUAL;
import static io.tilefuse.model.tree.Primitive.LESS;
import static io.tilefuse.model.tree.Primitive.MULTIPLY;
import static io.tilefuse.model.tree.Primitive.OR;

import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.model.tree.Primitive;
import java.util.OptionalInt;
import java.util.function.IntConsumer;

/** Writes the primitives. One that has no vector form is done lane by lane, and the rest of its loop keeps its vectors. */
final class WasmPrimitives {
    private final WasmFunction code;
    private final WasmImports imports;

    WasmPrimitives(WasmFunction code, WasmImports imports) {
        this.code = code;
        this.imports = imports;
    }

    /** The same {@linkplain io.tilefuse.api.type.Atom bits} for all cells. */
    WasmValue constant(MachineType type, long bits) {
        long lane = type == MachineType.FLOAT ? Float.floatToRawIntBits((float) Double.longBitsToDouble(bits)) : bits;
        long half = type.isWide() ? lane : lane << Integer.SIZE | (lane & 0xffff_ffffL);
        return code.vector(half, half).repeated(type);
    }

    /** Any primitive but a conversion. */
    WasmValue apply(Primitive primitive, WasmValue... operands) {
        WasmValue a = operands[0];
        WasmValue b = operands[operands.length - 1];
        MachineType type = b.type();
        OptionalInt opcode = LaneOpcodes.of(primitive, type);
        if (opcode.isPresent()) {
            WasmValue result = code.value(type, part -> {
                for (WasmValue operand : operands) {
                    code.get(operand.vector(part));
                }
                code.vectorOp(opcode.getAsInt());
            });
            return primitive.isComparison() ? lowHalves(result, MachineType.BOOL) : result;
        }
        return switch (primitive) {
            case SELECT -> select(a, operands[1], b);
            case MIN -> select(apply(LESS, a, b), a, b);
            case MAX -> select(apply(LESS, a, b), b, a);
            case SHIFT_RIGHT -> byLanes(type, type.isWide() ? WasmOp.I64_SHR_S : WasmOp.I32_SHR_S, a, b);
            default ->
                type.isFloating() ? new WasmMath(code, this, type).apply(primitive, operands) : divide(primitive, a, b);
        };
    }

    WasmValue select(WasmValue condition, WasmValue a, WasmValue b) {
        WasmValue mask = a.type().isWide() ? widen(condition, WasmOp.I64X2_EXTEND_LOW_I32X4_S, a.type()) : condition;
        return code.value(
                a.type(),
                part -> code.get(a.vector(part))
                        .get(b.vector(part))
                        .get(mask.vector(part))
                        .op(WasmOp.V128_BITSELECT));
    }

    WasmValue convert(WasmValue value, MachineType to) {
        if (value.type() == to) {
            return value;
        }
        boolean floating = to.isFloating();
        return switch (value.type()) {
            case BOOL, INT ->
                to.isWide()
                        ? widen(
                                value,
                                floating ? WasmOp.F64X2_CONVERT_LOW_I32X4_S : WasmOp.I64X2_EXTEND_LOW_I32X4_S,
                                to)
                        : code.get(value.vector(0))
                                .op(WasmOp.F32X4_CONVERT_I32X4_S)
                                .repeated(to);
            case LONG ->
                floating
                        ? byLanes(to, to.isWide() ? WasmOp.F64_CONVERT_I64_S : WasmOp.F32_CONVERT_I64_S, value)
                        : lowHalves(value, to);
            case FLOAT ->
                floating
                        ? widen(value, WasmOp.F64X2_PROMOTE_LOW_F32X4, to)
                        : to.isWide()
                                ? byLanes(to, WasmOp.I64_TRUNC_SAT_F32_S, value)
                                : code.get(value.vector(0))
                                        .op(WasmOp.I32X4_TRUNC_SAT_F32X4_S)
                                        .repeated(to);
            case DOUBLE ->
                to.isWide()
                        ? byLanes(to, WasmOp.I64_TRUNC_SAT_F64_S, value)
                        : narrow(
                                value,
                                floating ? WasmOp.F32X4_DEMOTE_F64X2_ZERO : WasmOp.I32X4_TRUNC_SAT_F64X2_S_ZERO,
                                to);
        };
    }

    /** With an instruction that widens a vector's first two lanes. */
    private WasmValue widen(WasmValue value, WasmOp op, MachineType to) {
        return code.value(to, part -> {
            code.get(value.vector(0));
            if (part == 1) {
                code.get(value.vector(0)).shuffle(2, 3, 2, 3);
            }
            code.op(op);
        });
    }

    /** With an instruction that narrows into a vector's first two lanes. */
    private WasmValue narrow(WasmValue value, WasmOp op, MachineType to) {
        value.vectors().forEach(vector -> code.get(vector).op(op));
        return code.shuffle(0, 1, 4, 5).repeated(to);
    }

    private WasmValue lowHalves(WasmValue value, MachineType to) {
        return value.type().isWide()
                ? code.get(value.vector(0))
                        .get(value.vector(1))
                        .shuffle(0, 2, 4, 6)
                        .repeated(to)
                : new WasmValue(to, value.vectors());
    }

    /** The instructions trap on a divisor of 0, and may on -1. For those two, the quotient is the product. */
    private WasmValue divide(Primitive primitive, WasmValue a, WasmValue b) {
        MachineType type = a.type();
        WasmValue traps = apply(OR, apply(EQUAL, b, constant(type, 0)), apply(EQUAL, b, constant(type, -1)));
        WasmValue divisor = select(traps, constant(type, 1), b);
        if (primitive == Primitive.REMAINDER) {
            return byLanes(type, type.isWide() ? WasmOp.I64_REM_S : WasmOp.I32_REM_S, a, divisor);
        }
        WasmValue quotient = byLanes(type, type.isWide() ? WasmOp.I64_DIV_S : WasmOp.I32_DIV_S, a, divisor);
        return select(traps, apply(MULTIPLY, a, b), quotient);
    }

    /** Has the host compute a function. */
    WasmValue call(Primitive primitive, WasmValue... operands) {
        MachineType type = operands[0].type();
        return fromLanes(type, cell -> {
            for (WasmValue operand : operands) {
                code.lane(operand, cell);
                if (!type.isWide()) {
                    code.op(WasmOp.F64_PROMOTE_F32);
                }
            }
            code.op(WasmOp.CALL, imports.function(primitive));
            if (!type.isWide()) {
                code.op(WasmOp.F32_DEMOTE_F64);
            }
        });
    }

    private WasmValue byLanes(MachineType type, WasmOp op, WasmValue... operands) {
        return fromLanes(type, cell -> {
            for (WasmValue operand : operands) {
                code.lane(operand, cell);
            }
            code.op(op);
        });
    }

    /** A new value, of which each cell's number is pushed in turn. */
    WasmValue fromLanes(MachineType type, IntConsumer pushCell) {
        int lanes = WasmValue.lanesOf(type);
        return code.value(type, part -> {
            pushCell.accept(part * lanes);
            code.vectorOp(LaneOpcodes.splat(type));
            for (int lane = 1; lane < lanes; lane++) {
                pushCell.accept(part * lanes + lane);
                code.vectorOp(LaneOpcodes.replaceLane(type), lane);
            }
        });
    }
}
