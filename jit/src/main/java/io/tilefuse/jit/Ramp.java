package io.tilefuse.jit;

/** A value that is {@code start} at the loop nest's first cell, and grows by a stride with each step along an axis. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and made once for each call.
public record Ramp(long start, long[] strides) {}
