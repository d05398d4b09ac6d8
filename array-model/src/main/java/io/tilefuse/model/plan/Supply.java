package io.tilefuse.model.plan;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Leaf;
import java.io.Serializable;
import java.util.Optional;

/** An array of numbers that a stage reads. It is zero outside its domain. */
public sealed interface Supply extends Serializable {
    Domain domain();

    Atom type();

    /** The array whose values or holes this is, unless it is computed or only a test of bounds. */
    default Optional<TiledArray> array() {
        Leaf leaf = this instanceof Given given ? given.leaf() : null;
        if (leaf instanceof Leaf.Values values) {
            return Optional.of(values.array());
        }
        return leaf instanceof Leaf.Presence presence ? Optional.of(presence.array()) : Optional.empty();
    }

    /** The same, if that array is stored or in files. */
    default Optional<ArraySource> source() {
        return array().flatMap(TiledArray::asSource);
    }

    /** An array that is there before the query runs. */
    record Given(Leaf leaf) implements Supply {
        @Override
        public Domain domain() {
            return leaf.domain();
        }

        @Override
        public Atom type() {
            return leaf.type();
        }
    }

    /** One of the outputs of another stage. */
    record Output(Stage stage, int channel) implements Supply {
        @Override
        public Domain domain() {
            return stage.domain();
        }

        @Override
        public Atom type() {
            return stage.outputTypes().get(channel);
        }
    }

    /** Takes the place of either in a stage that was sent to another process, where the cells come by another way. */
    record Detached(Domain domain, Atom type) implements Supply {}
}
