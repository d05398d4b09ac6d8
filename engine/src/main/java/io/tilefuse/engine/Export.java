package io.tilefuse.engine;

import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.formats.Formats;
import io.tilefuse.grammar.EncodedSelect;
import io.tilefuse.model.Internal;
import java.util.Map;

/** Turns a query for an array into one for a file. */
@Internal
public final class Export {
    private final Request select;
    private final EncodedSelect encoded;

    /**
     * @param options the format's, as JSON, or empty
     * @throws RasqlException if the statement is not a {@code select}
     */
    public Export(Request select, String format, String options) {
        this.select = select;
        this.encoded = new EncodedSelect(select.text(), format, options);
    }

    /** An export that loses nothing unless the options say so: text has its coordinates, and every bit of each number. */
    public static Export lossless(Request select, String format, String options) {
        return new Export(select, format, Formats.losslessOptions(format, options));
    }

    /** The endings of the files that can be made, without the dot, each with its format's name. */
    public static Map<String, String> formatsByEnding() {
        return Formats.writtenEndings();
    }

    /** The request with {@code encode} around its result, unless it has one there. */
    public Request request() {
        return select.withText(encoded.text());
    }

    /** An error of the {@link #request}, pointing into the text that the user wrote. */
    public RasqlException traceBack(RasqlException error) {
        return encoded.traceBack(error);
    }
}
