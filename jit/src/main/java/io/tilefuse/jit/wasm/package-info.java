/**
 * In comes a {@link io.tilefuse.jit.ir.LoopNest}. Out goes a {@link io.tilefuse.jit.wasm.WasmModule}, which runs it on
 * 128-bit vectors in a browser. Nothing here runs WebAssembly.
 */
package io.tilefuse.jit.wasm;
