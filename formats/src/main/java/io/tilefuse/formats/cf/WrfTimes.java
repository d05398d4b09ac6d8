package io.tilefuse.formats.cf;

import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.DateTime;
import io.tilefuse.model.axes.Times;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The dates of a WRF file, which are texts in its variable {@code Times}. */
final class WrfTimes {
    static final String NAME = "Times";

    private static final Pattern STAMP =
            Pattern.compile("(\\d{4})-(\\d\\d)-(\\d\\d)_([01]\\d|2[0-3])[:_]([0-5]\\d)[:_]([0-5]\\d)");

    private WrfTimes() {}

    static boolean holdsThem(Variable variable) {
        return variable.name().equals(NAME)
                && variable.isText()
                && variable.dimensions().size() == 1;
    }

    /** Empty unless each text is a date. */
    static Optional<Coordinates> decode(List<String> texts) {
        long[] instants =
                texts.stream().flatMapToLong(text -> instant(text).stream()).toArray();
        return instants.length == texts.size()
                ? Optional.of(new Times(Calendar.PROLEPTIC_GREGORIAN, instants))
                : Optional.empty();
    }

    private static OptionalLong instant(String text) {
        Matcher stamp = STAMP.matcher(text);
        if (!stamp.matches()) {
            return OptionalLong.empty();
        }
        int[] parts = IntStream.rangeClosed(1, 6)
                .map(n -> Integer.parseInt(stamp.group(n)))
                .toArray();
        long seconds = (parts[3] * 60L + parts[4]) * 60 + parts[5];
        return Calendar.PROLEPTIC_GREGORIAN.instant(
                new DateTime(parts[0], parts[1], parts[2], seconds * Calendar.SECOND));
    }
}
