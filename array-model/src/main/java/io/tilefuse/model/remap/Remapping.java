package io.tilefuse.model.remap;

import io.tilefuse.model.space.Domain;
import java.io.Serializable;
import java.util.function.LongConsumer;

/** A pair of grids and a way to weigh cells, as plain data. Those that are equal give equal taps. */
public interface Remapping extends Serializable {
    /** The rows and columns of the result. */
    Domain target();

    /** Tells all that the taps depend on, as numbers. */
    void describe(LongConsumer numbers);

    Remapper open();
}
