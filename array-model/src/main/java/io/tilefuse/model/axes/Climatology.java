package io.tilefuse.model.axes;

import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import java.util.LinkedHashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The dates that an axis such as {@code month} was made from. Its coordinates are only the numbers of the months, so it
 * keeps these in attributes, which outlast selections and storing.
 *
 * @param first the instant of the earliest step
 * @param last that of the latest
 */
public record Climatology(DatePart part, Calendar calendar, long first, long last) {
    private static final String CALENDAR = "dates_calendar";
    private static final String FIRST = "dates_from";
    private static final String LAST = "dates_to";

    public static Climatology over(DatePart part, Times times) {
        LongSummaryStatistics range =
                Coordinates.listing(times.size()).map(times::middle).summaryStatistics();
        return new Climatology(part, times.calendar(), range.getMin(), range.getMax());
    }

    /** What an axis says of its dates, if it is named for a part of them. */
    public static Optional<Climatology> of(Axis axis) {
        Optional<DatePart> part = DatePart.named(axis.name());
        Optional<Calendar> calendar = Calendar.named(text(axis, CALENDAR));
        if (part.isEmpty() || calendar.isEmpty() || axis.coordinates().isEmpty()) {
            return Optional.empty();
        }
        try {
            long first = Period.parse(text(axis, FIRST), calendar.get()).first();
            long last = Period.parse(text(axis, LAST), calendar.get()).first();
            return Optional.of(new Climatology(part.get(), calendar.get(), first, last))
                    .filter(dates -> first <= last);
        } catch (RasqlException noDate) {
            return Optional.empty();
        }
    }

    private static String text(Axis axis, String attribute) {
        return axis.attributes().get(attribute) instanceof Attribute.Texts texts
                ? String.join(" ", texts.values())
                : "";
    }

    /** The axis that has these values of the part. */
    public Axis axis(int[] values) {
        Coordinates names = part == DatePart.SEASON
                ? new Labels(IntStream.of(values)
                        .mapToObj(n -> DatePart.SEASONS.get(n - 1))
                        .toList())
                : new ListedNumbers(
                        Atom.LONG, IntStream.of(values).asDoubleStream().toArray());
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        attributes.put(CALENDAR, Attribute.of(calendar.toString()));
        attributes.put(FIRST, Attribute.of(calendar.dateTime(first).toString()));
        attributes.put(LAST, Attribute.of(calendar.dateTime(last).toString()));
        return new Axis(part.toString(), Axis.Role.OTHER, "", Optional.of(names), attributes);
    }

    /** The values of a part that coordinates name. Seasons go by their initials, and what names none is 0. */
    public static long[] values(Coordinates names) {
        return Coordinates.listing(names.size())
                .map(n -> names instanceof Numbers numbers
                        ? Math.round(numbers.get(n))
                        : DatePart.SEASONS.indexOf(names.spell(n)) + 1)
                .toArray();
    }
}
