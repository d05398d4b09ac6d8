/**
 * In comes a {@link io.tilefuse.model.plan.Program} over the eleven atoms. Out goes a {@link
 * io.tilefuse.jit.ir.LoopNest} of short loops over machine types. {@link io.tilefuse.jit.lower.Lowering} lists the
 * passes. None recurses, and none takes more than n log n time.
 */
package io.tilefuse.jit.lower;
