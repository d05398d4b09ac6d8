/**
 * The loop IR, which comes out of lowering and goes into each back end. It is plain data over five machine types, and
 * knows nothing of unsigned numbers, axes or strides.
 */
package io.tilefuse.jit.ir;
