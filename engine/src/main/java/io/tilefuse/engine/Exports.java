package io.tilefuse.engine;

import io.tilefuse.api.Request;
import io.tilefuse.grammar.Rasql;
import io.tilefuse.model.PublicApi;

/** Turns a query for an array into one for a file. */
@PublicApi
public final class Exports {
    private Exports() {}

    /**
     * The request with {@code encode} around its result, unless it has one there.
     *
     * @param options the format's, as JSON, or empty
     * @throws RasqlException if the statement is not a {@code select}
     */
    public static Request encoded(Request select, String format, String options) {
        return select.withText(Rasql.encoded(select.text(), format, options));
    }
}
