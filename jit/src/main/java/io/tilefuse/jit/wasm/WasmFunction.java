package io.tilefuse.jit.wasm;

import io.tilefuse.jit.ir.MachineType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/** The code of one function while it is written. Its parameters are ints, and it returns nothing. */
final class WasmFunction {
    static final int I32 = 0x7f;
    private static final int V128 = 0x7b;
    private static final int NO_RESULT = 0x40;

    private final int parameters;
    private final List<WasmBytes> locals = new ArrayList<>();
    private final WasmBytes code = new WasmBytes();

    WasmFunction(int parameters) {
        this.parameters = parameters;
    }

    WasmFunction op(WasmOp op, int... immediates) {
        op.writeTo(code);
        return immediates(immediates);
    }

    /** One of the {@link LaneOpcodes}. */
    WasmFunction vectorOp(int opcode, int... immediates) {
        code.raw(WasmOp.VECTOR_PREFIX).unsigned(opcode);
        return immediates(immediates);
    }

    private WasmFunction immediates(int... immediates) {
        for (int immediate : immediates) {
            code.unsigned(immediate);
        }
        return this;
    }

    /** A load or a store, at an offset from the address on the stack. It promises no alignment. */
    WasmFunction memory(WasmOp op, int offset) {
        return op(op, 0, offset);
    }

    WasmFunction get(int local) {
        return op(WasmOp.LOCAL_GET, local);
    }

    WasmFunction number(int number) {
        op(WasmOp.I32_CONST).code.signed(number);
        return this;
    }

    /** A vector with these bits in each half. */
    WasmFunction vector(long low, long high) {
        op(WasmOp.V128_CONST);
        for (int n = 0; n < 2 * Long.BYTES; n++) {
            code.raw((int) ((n < Long.BYTES ? low : high) >> (Byte.SIZE * (n % Long.BYTES))));
        }
        return this;
    }

    /** Picks lanes of 32 bits from the two vectors on the stack, whose lanes count from 0 to 7. */
    WasmFunction shuffle(int... lanes) {
        op(WasmOp.I8X16_SHUFFLE);
        for (int lane : lanes) {
            code.raw(4 * lane, 4 * lane + 1, 4 * lane + 2, 4 * lane + 3);
        }
        return this;
    }

    /** Pushes one cell's number. */
    WasmFunction lane(WasmValue value, int cell) {
        int lanes = WasmValue.lanesOf(value.type());
        return get(value.vector(cell / lanes)).vectorOp(LaneOpcodes.extractLane(value.type()), cell % lanes);
    }

    /** Takes the int on the stack into a new local. */
    int keepInt() {
        return keep(I32);
    }

    /** Takes the vector on the stack into a new local. */
    int keepVector() {
        return keep(V128);
    }

    private int keep(int type) {
        int local = parameters + locals.size();
        locals.add(new WasmBytes().raw(1, type));
        op(WasmOp.LOCAL_SET, local);
        return local;
    }

    /** A new value, of which each vector is pushed in turn. */
    WasmValue value(MachineType type, IntConsumer pushPart) {
        List<Integer> vectors = new ArrayList<>();
        for (int part = 0; part < WasmValue.vectorsOf(type); part++) {
            pushPart.accept(part);
            vectors.add(keepVector());
        }
        return new WasmValue(type, vectors);
    }

    /** A new value whose vectors are all the one on the stack. */
    WasmValue repeated(MachineType type) {
        int vector = keepVector();
        return new WasmValue(type, type.isWide() ? List.of(vector, vector) : List.of(vector));
    }

    void assign(WasmValue target, WasmValue value) {
        for (int part = 0; part < target.vectors().size(); part++) {
            get(value.vector(part)).op(WasmOp.LOCAL_SET, target.vector(part));
        }
    }

    /** Runs the body if the int on the stack is not 0. */
    void when(Runnable body) {
        op(WasmOp.IF, NO_RESULT);
        body.run();
        op(WasmOp.END);
    }

    /** Runs the body with a local that counts from 0 in steps, while it is less than another. */
    void count(int limit, int step, IntConsumer body) {
        int counter = number(0).keepInt();
        number(0).get(limit).op(WasmOp.I32_LT_S).when(() -> {
            op(WasmOp.LOOP, NO_RESULT);
            body.accept(counter);
            get(counter).number(step).op(WasmOp.I32_ADD).op(WasmOp.LOCAL_TEE, counter);
            get(limit).op(WasmOp.I32_LT_S).op(WasmOp.BR_IF, 0).op(WasmOp.END);
        });
    }

    int parameters() {
        return parameters;
    }

    /** The function's entry in the code section. */
    WasmBytes finish() {
        op(WasmOp.END);
        return new WasmBytes().sized(new WasmBytes().list(locals).add(code));
    }
}
