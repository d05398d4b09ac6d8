package io.tilefuse.cli.output;

import io.tilefuse.cli.terminal.Failure;
import java.util.Locale;
import java.util.regex.Pattern;

/** Names the files of numbered results. Only %d, %4d, %04d and %% mean anything, and the rest is text. */
public record NameTemplate(String text) {
    private static final Pattern PLACEHOLDER = Pattern.compile("%%|%(0?[1-9]\\d?)?d");

    public String name(int number) {
        return PLACEHOLDER.matcher(text).replaceAll(found -> String.format(Locale.ROOT, found.group(), number));
    }

    /** Refuses to let results overwrite each other. The place is where the user wrote the template. */
    public void requireNamesFor(int count, String place) {
        if (count > 1 && name(1).equals(name(2))) {
            throw new Failure(
                    "all " + count + " results would go into one file. Put %d in " + place + " for their number.");
        }
    }
}
