package io.tilefuse.jit.ir;

/** How often a value changes, slowest first. */
public enum Pace {
    CALL,
    ROW,
    CELL
}
