package io.tilefuse.model.axes;

import io.tilefuse.api.ErrorCode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * How long the periods of {@code every} are, such as 10 days.
 *
 * <p>An axis of such periods declares their length in an attribute, and does not list their bounds. Listed bounds would
 * date each step by its middle, and these steps are dated by their start, as xarray's are: a winter is December's. Whoever
 * needs the bounds asks {@link #boundedTimes}.
 */
public record PeriodLength(long count, DatePart part) {
    public static final String ATTRIBUTE = "period";

    /** The parts of a date that are lengths of time, from the longest. */
    public static final List<DatePart> PARTS =
            List.of(DatePart.YEAR, DatePart.SEASON, DatePart.MONTH, DatePart.DAY, DatePart.HOUR);

    /** No period is longer than this, so that its end is a date. */
    private static final long MOST_YEARS = 10_000;

    private static final Pattern SPELLING = Pattern.compile("(?:([1-9]\\d{0,8}) )?([a-z]+)");

    public PeriodLength {
        if (!PARTS.contains(part)) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("%s is not a length of time", part)
                    .advise("Write every hour, day, month, season or year; or by " + part + ".");
        }
        if (count < 1 || count > most(part)) {
            throw ErrorCode.BAD_OPERAND.error("a period may have from 1 to %d %ss, not %d", most(part), part, count);
        }
    }

    private static long most(DatePart part) {
        return part.period(Calendar.NOLEAP, MOST_YEARS * 365 * Calendar.DAY) - part.period(Calendar.NOLEAP, 0);
    }

    /** The length that an axis declares, if its dates can be the starts of such periods. */
    public static Optional<PeriodLength> declaredBy(Axis axis) {
        if (!(axis.attributes().get(ATTRIBUTE) instanceof Attribute.Texts texts)) {
            return Optional.empty();
        }
        Matcher words = SPELLING.matcher(String.join(" ", texts.values()));
        if (!words.matches()) {
            return Optional.empty();
        }
        long count = words.group(1) == null ? 1 : Long.parseLong(words.group(1));
        return DatePart.named(words.group(2))
                .filter(part -> PARTS.contains(part) && count <= most(part))
                .map(part -> new PeriodLength(count, part))
                .filter(length -> axis.times().filter(length::startsAtEach).isPresent());
    }

    /** The dates of an axis, with the bounds that it lists, or else with those of the periods that it declares. */
    public static Optional<Times> boundedTimes(Axis axis) {
        return axis.times()
                .map(times -> times.bounds().isPresent()
                        ? times
                        : declaredBy(axis).map(length -> length.from(times)).orElse(times));
    }

    /** These dates, each as the start of a period of this length. */
    public Times from(Times starts) {
        Times lower = starts.withoutBounds();
        long[] ends = Coordinates.listing(starts.size())
                .map(n -> end(starts.calendar(), starts.get(n)))
                .toArray();
        return lower.within(new CellBounds<>(lower, new Times(starts.calendar(), ends)));
    }

    private long end(Calendar calendar, long start) {
        return part.start(calendar, part.period(calendar, start) + count);
    }

    /** Whether each date starts a period, and none lies inside another's. */
    private boolean startsAtEach(Times times) {
        Calendar calendar = times.calendar();
        long[] starts = Coordinates.listing(times.size()).map(times::get).toArray();
        Arrays.sort(starts);
        return IntStream.range(0, starts.length)
                .allMatch(n -> part.start(calendar, part.period(calendar, starts[n])) == starts[n]
                        && (n == 0 || starts[n] == starts[n - 1] || end(calendar, starts[n - 1]) <= starts[n]));
    }

    /** As it is written after {@code every}. */
    @Override
    public String toString() {
        return count == 1 ? part.toString() : count + " " + part;
    }
}
