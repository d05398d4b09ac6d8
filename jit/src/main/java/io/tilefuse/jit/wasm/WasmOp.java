package io.tilefuse.jit.wasm;

/** The instructions that kernels use beside those in {@link LaneOpcodes}, under the specification's names. */
enum WasmOp {
    LOOP(0x03),
    IF(0x04),
    END(0x0b),
    BR_IF(0x0d),
    CALL(0x10),
    SELECT(0x1b),
    LOCAL_GET(0x20),
    LOCAL_SET(0x21),
    LOCAL_TEE(0x22),
    I32_LOAD(0x28),
    I64_LOAD(0x29),
    I32_CONST(0x41),
    I32_LT_S(0x48),
    I32_ADD(0x6a),
    I32_SUB(0x6b),
    I32_MUL(0x6c),
    I32_DIV_S(0x6d),
    I32_REM_S(0x6f),
    I32_SHR_S(0x75),
    I64_ADD(0x7c),
    I64_MUL(0x7e),
    I64_DIV_S(0x7f),
    I64_REM_S(0x81),
    I64_SHR_S(0x87),
    I64_EXTEND_I32_S(0xac),
    F32_CONVERT_I64_S(0xb4),
    F32_DEMOTE_F64(0xb6),
    F64_CONVERT_I64_S(0xb9),
    F64_PROMOTE_F32(0xbb),
    I64_TRUNC_SAT_F32_S(0xfc, 4),
    I64_TRUNC_SAT_F64_S(0xfc, 6),
    V128_LOAD(0xfd, 0),
    V128_LOAD16X4_S(0xfd, 3),
    V128_LOAD16X4_U(0xfd, 4),
    V128_LOAD8_SPLAT(0xfd, 7),
    V128_LOAD16_SPLAT(0xfd, 8),
    V128_LOAD32_SPLAT(0xfd, 9),
    V128_LOAD64_SPLAT(0xfd, 10),
    V128_STORE(0xfd, 11),
    V128_CONST(0xfd, 12),
    I8X16_SHUFFLE(0xfd, 13),
    I32X4_SPLAT(0xfd, 17),
    I64X2_SPLAT(0xfd, 18),
    V128_BITSELECT(0xfd, 82),
    V128_ANY_TRUE(0xfd, 83),
    V128_STORE32_LANE(0xfd, 90),
    V128_STORE64_LANE(0xfd, 91),
    V128_LOAD32_ZERO(0xfd, 92),
    F32X4_DEMOTE_F64X2_ZERO(0xfd, 94),
    F64X2_PROMOTE_LOW_F32X4(0xfd, 95),
    I16X8_EXTEND_LOW_I8X16_S(0xfd, 135),
    I16X8_EXTEND_LOW_I8X16_U(0xfd, 137),
    I32X4_EXTEND_LOW_I16X8_S(0xfd, 167),
    I32X4_EXTEND_LOW_I16X8_U(0xfd, 169),
    I64X2_EXTEND_LOW_I32X4_S(0xfd, 199),
    I64X2_SHL(0xfd, 203),
    I64X2_SHR_U(0xfd, 205),
    I32X4_TRUNC_SAT_F32X4_S(0xfd, 248),
    F32X4_CONVERT_I32X4_S(0xfd, 250),
    I32X4_TRUNC_SAT_F64X2_S_ZERO(0xfd, 252),
    F64X2_CONVERT_LOW_I32X4_S(0xfd, 254);

    static final int VECTOR_PREFIX = 0xfd;
    private static final int NO_PREFIX = -1;

    private final int prefix;
    private final int code;

    WasmOp(int code) {
        this(NO_PREFIX, code);
    }

    WasmOp(int prefix, int code) {
        this.prefix = prefix;
        this.code = code;
    }

    void writeTo(WasmBytes out) {
        if (prefix == NO_PREFIX) {
            out.raw(code);
        } else {
            out.raw(prefix).unsigned(code);
        }
    }
}
