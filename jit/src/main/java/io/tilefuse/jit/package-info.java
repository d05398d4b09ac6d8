/**
 * In comes a {@link io.tilefuse.jit.Signature}: what a fragment does for one cell. Out goes a {@link
 * io.tilefuse.jit.Kernel}, which does it for every cell of a loop nest. {@link io.tilefuse.jit.Kernels} is the way in.
 */
package io.tilefuse.jit;
