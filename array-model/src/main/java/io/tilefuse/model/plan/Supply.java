package io.tilefuse.model.plan;

import io.tilefuse.model.Atom;
import io.tilefuse.model.Domain;
import io.tilefuse.model.tree.Leaf;

/** An array of numbers that a stage reads. It is zero outside its domain. */
public sealed interface Supply {
    Domain domain();

    Atom type();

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
}
