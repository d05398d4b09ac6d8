package io.tilefuse.jit.lower;

import io.tilefuse.api.type.Atom;

/**
 * A step of the program, and the node of the graph that holds it. A 64-bit integer whose range fits an int may be held
 * in one, which doubles the cells in a vector.
 */
record LoweredValue(Atom atom, int node, Range range) {
    LoweredValue(Atom atom, int node) {
        this(atom, node, Range.of(atom));
    }

    /** Whether signed instructions would misread it. */
    boolean mayUseSignBit() {
        return atom == Atom.ULONG ? !range.fits(Atom.LONG) : atom == Atom.UINT64 && !range.fits(Atom.INT64);
    }
}
