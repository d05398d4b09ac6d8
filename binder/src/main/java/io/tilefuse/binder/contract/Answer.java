package io.tilefuse.binder.contract;

import io.tilefuse.binder.value.Encoding;
import io.tilefuse.model.axes.Nodata;
import io.tilefuse.model.plan.Plan;
import java.util.Optional;

/** One element of a query's result, ready to be computed. */
public sealed interface Answer {
    /** A scalar, or raw cells with the marks of those that are missing. */
    record Raw(Plan plan, Optional<Nodata> nodata) implements Answer {}

    /** A file, made of the cells of a plan whose axes and cell type are those that the encoder asked for. */
    record Encoded(Encoding encoding, Plan plan) implements Answer {}

    /** A value that has no cells, spelled out. */
    record Text(Kind kind, String text) implements Answer {}

    /** What a {@link Text} spells. */
    enum Kind {
        POINT,
        INTERVAL,
        DOMAIN,
        STRING,
        /** All of an array but its cells, in JSON. */
        OUTLINE
    }
}
