/**
 * In comes a {@link io.tilefuse.jit.ir.LoopNest}. Out go readable Java, one class for each different loop, and the
 * {@link io.tilefuse.jit.run.LoopBody} that Janino makes of each class.
 */
package io.tilefuse.jit.source;
