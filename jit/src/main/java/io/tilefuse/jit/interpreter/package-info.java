/**
 * In comes a {@link io.tilefuse.jit.ir.Loop}, and out goes a {@link io.tilefuse.jit.run.LoopBody} that needs no compiler:
 * it runs one precompiled loop for each instruction, over a whole strip. Those loops use one index for all their
 * arrays, which lets HotSpot vectorise them.
 */
package io.tilefuse.jit.interpreter;
