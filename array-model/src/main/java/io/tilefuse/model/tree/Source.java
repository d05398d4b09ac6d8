package io.tilefuse.model.tree;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;

/** An array of numbers, which a {@link Read} takes cells from. */
public sealed interface Source permits Leaf, Marray, Tally, Placeholder {
    Atom type();

    Domain domain();

    /** The indices of enclosing constructors that the cells depend on. */
    default IndexSet free() {
        return IndexSet.EMPTY;
    }
}
