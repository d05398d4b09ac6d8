/**
 * In comes a {@link io.tilefuse.jit.ir.Loop}, and out goes a {@link io.tilefuse.jit.run.LoopBody} made of hidden classes:
 * one with Vector API calls, and one for the cells that fill no vector. The incubator module is named only as text, and
 * is loaded when first needed.
 */
package io.tilefuse.jit.bytecode;
