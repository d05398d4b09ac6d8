package io.tilefuse.jit.wasm;

import io.tilefuse.jit.ir.CallerStream;
import java.util.List;

/**
 * A kernel in WebAssembly's binary format, and what its caller must know.
 *
 * <p>It imports {@code host.memory}, and from {@code math} those of JavaScript's {@code Math} functions that it needs,
 * with {@code remainder} for the operator {@code %}. It exports {@code run(rows, columns)}.
 *
 * <p>The caller writes a frame of 64-bit numbers at address 0. Each port has three: the address of its first cell, the
 * bytes from row to row, and the bytes from column to column. A ramp has its first value and its two steps instead. The
 * arguments' {@linkplain io.tilefuse.api.type.Atom bits} follow.
 *
 * <p>The cells of a row lie side by side, so only ramps and scatters may have other steps between columns. Each row has
 * room for a multiple of {@link #LANES} cells, and those past its end may be overwritten.
 *
 * @param reserved how many bytes from address 0 belong to the frame and to the kernel's scratch
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record WasmModule(byte[] code, List<CallerStream> ports, int arguments, int reserved) {
    /** How many cells are worked on at once. */
    public static final int LANES = 4;
}
