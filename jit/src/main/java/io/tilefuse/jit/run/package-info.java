/**
 * What a loop has around it while it runs, whichever back end made it: in comes a {@link io.tilefuse.jit.run.StripFrame}
 * that points at a strip of cells, and a {@link io.tilefuse.jit.run.LoopBody} writes its results through the same frame.
 */
package io.tilefuse.jit.run;
