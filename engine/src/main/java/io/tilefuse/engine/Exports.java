package io.tilefuse.engine;

import io.tilefuse.api.ExportFormat;
import io.tilefuse.api.support.Internal;
import io.tilefuse.formats.Formats;
import java.util.Map;

/** What a command that writes a query's array to a file needs to know of the formats. */
@Internal
public final class Exports {
    private Exports() {}

    /** A format that loses nothing unless the options say so: text has its coordinates, and every bit of each number. */
    public static ExportFormat lossless(String format, String options) {
        return new ExportFormat(format, Formats.losslessOptions(format, options));
    }

    /** The endings of the files that can be made, without the dot, each with its format's name. */
    public static Map<String, String> formatsByEnding() {
        return Formats.writtenEndings();
    }
}
