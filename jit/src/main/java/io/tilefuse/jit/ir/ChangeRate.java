package io.tilefuse.jit.ir;

/** How often a value changes, slowest first. */
public enum ChangeRate {
    CALL,
    ROW,
    CELL
}
