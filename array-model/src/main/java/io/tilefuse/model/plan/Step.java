package io.tilefuse.model.plan;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Primitive;
import java.io.Serializable;
import java.util.List;

/** One value of a {@link Program}. Steps of each of the first three kinds have slots of their own, counted from 0. */
public sealed interface Step extends Serializable {
    Atom type();

    /** A cell of an input array. */
    record Input(Atom type, int slot) implements Step {}

    /** An affine function of the cell's position, as a {@code long} (wrapped) or an {@code int64}. */
    record Ramp(Atom type, int slot) implements Step {}

    /** A value that is the same for all cells, and given when the kernel is called. */
    record Argument(Atom type, int slot) implements Step {}

    /** A primitive applied to the values of earlier steps, which are named by their places in the program. */
    record Operation(Atom type, Primitive primitive, List<Integer> operands) implements Step {}
}
