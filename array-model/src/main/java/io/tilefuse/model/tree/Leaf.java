package io.tilefuse.model.tree;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import java.io.Serializable;

/** A source that needs no computing. It reads as zero in a hole and outside its domain. */
public sealed interface Leaf extends Source {
    /** One channel of an array. */
    record Values(TiledArray array, int channel, Atom type) implements Leaf {
        @Override
        public Domain domain() {
            return array.domain();
        }
    }

    /** True where a channel of an array has a cell and not a hole. */
    record Presence(TiledArray array, int channel) implements Leaf {
        @Override
        public Atom type() {
            return Atom.BOOL;
        }

        @Override
        public Domain domain() {
            return array.domain();
        }
    }

    /** True throughout its domain. Reading it is a test of bounds that costs no comparison: it splits the loops. */
    record Box(Domain domain) implements Leaf, Serializable {
        @Override
        public Atom type() {
            return Atom.BOOL;
        }
    }
}
