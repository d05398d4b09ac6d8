package io.tilefuse.formats.cf;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.DateTime;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.tile.Channel;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The unit of a time coordinate, such as {@code hours since 1900-01-01 00:00:0.0 -6:00}.
 *
 * @param micros the length of the unit, or 0 if it is made of months of unequal lengths
 * @param months those months
 * @param epoch the {@linkplain Calendar instant} of the number 0
 */
record TimeUnits(Calendar calendar, double micros, int months, long epoch) {
    private static final long MINUTE = 60 * Calendar.SECOND;

    /** Only whole words, in the order in which a writer prefers them. */
    private static final List<Map.Entry<String, Long>> WRITTEN = List.of(
            Map.entry("days", Calendar.DAY),
            Map.entry("hours", Calendar.HOUR),
            Map.entry("minutes", MINUTE),
            Map.entry("seconds", Calendar.SECOND),
            Map.entry("milliseconds", 1000L),
            Map.entry("microseconds", 1L));

    /** The steps at which clocks are commonly read, from the longest. */
    private static final long[] ROUND = {Calendar.HOUR, 15 * MINUTE, 5 * MINUTE, MINUTE, Calendar.SECOND};

    private static final Pattern FORM = Pattern.compile("(?<unit>\\w+)\\s+(?:since|after|from|ref)\\s+"
            + "(?<year>[-+]?\\d{1,6})(?:[-/](?<month>\\d\\d?)(?:[-/](?<day>\\d\\d?))?)?"
            + "(?:[t_\\s]\\s*(?<hour>\\d\\d?)(?::(?<minute>\\d\\d?)(?::(?<second>\\d\\d?(?:\\.\\d*)?))?)?)?"
            + "\\s*(?:z|utc|gmt)?\\s*(?:(?<sign>[-+]|(?<=\\s))(?<zone>\\d\\d?):?(?<zoneMinute>\\d\\d)?)?");

    /** Empty if the text is no unit of time, or the calendar is unknown or lacks the date. */
    static Optional<TimeUnits> parse(String units, String calendarName) {
        Matcher parts = FORM.matcher(units.toLowerCase(Locale.ROOT)
                .replaceAll("\\s+", " ")
                .replaceFirst(" (\\d{4})(\\d\\d)(\\d\\d)", " $1-$2-$3")
                .replaceFirst("(\\d)t(\\d\\d)(\\d\\d)(\\d\\d)", "$1t$2:$3:$4"));
        Optional<Calendar> named = calendar(calendarName);
        if (!parts.matches() || named.isEmpty()) {
            return Optional.empty();
        }
        Calendar calendar = named.get();
        int year = Integer.parseInt(parts.group("year"));
        if (year < 0 && (calendar == Calendar.STANDARD || calendar == Calendar.JULIAN)) {
            year++; // In files, these two calendars have no year 0.
        }
        OptionalLong day =
                calendar.instant(new DateTime(year, (int) number(parts, "month", 1), (int) number(parts, "day", 1), 0));
        if (day.isEmpty()) {
            return Optional.empty();
        }
        double zone = number(parts, "zone", 0) * 60 + number(parts, "zoneMinute", 0);
        double minutes = number(parts, "hour", 0) * 60
                + number(parts, "minute", 0)
                - ("-".equals(parts.group("sign")) ? -zone : zone);
        long epoch = day.getAsLong() + Math.round(minutes * MINUTE + number(parts, "second", 0) * Calendar.SECOND);
        return withUnit(parts.group("unit"), calendar, epoch);
    }

    private static Optional<Calendar> calendar(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "" -> Optional.of(Calendar.STANDARD);
            case "360", "365", "366" -> Calendar.named(name + "_day");
            case "utc", "tai" -> Optional.of(Calendar.PROLEPTIC_GREGORIAN);
            case "no_leap" -> Optional.of(Calendar.NOLEAP);
            default -> Calendar.named(name);
        };
    }

    private static Optional<TimeUnits> withUnit(String unit, Calendar calendar, long epoch) {
        String singular = unit.length() > 2 ? unit.replaceFirst("s$", "") : unit;
        int months = switch (singular) {
            case "month", "mon" -> 1;
            case "year", "yr" -> 12;
            default -> 0;
        };
        double micros = switch (singular) {
            case "nanosecond", "nanosec", "nsec", "ns" -> 1e-3;
            case "microsecond", "microsec", "usec", "us" -> 1;
            case "millisecond", "millisec", "msec", "ms" -> 1000;
            case "second", "sec", "s" -> Calendar.SECOND;
            case "minute", "min" -> MINUTE;
            case "hour", "hr", "h" -> Calendar.HOUR;
            case "day", "d" -> Calendar.DAY;
            case "week" -> 7 * Calendar.DAY;
            case "common_year" -> 365 * Calendar.DAY;
            default -> calendar == Calendar.DAY_360 ? months * 30L * Calendar.DAY : 0;
        };
        return micros == 0 && months == 0
                ? Optional.empty()
                : Optional.of(new TimeUnits(calendar, micros, months, epoch));
    }

    private static double number(Matcher parts, String group, double otherwise) {
        return parts.group(group) == null ? otherwise : Double.parseDouble(parts.group(group));
    }

    /** The times that the numbers stand for, unless one of them is beyond the calendar. */
    Optional<Times> decode(Channel numbers) {
        long[] instants = new long[numbers.length()];
        boolean single = hasSinglePrecision(numbers);
        try {
            Arrays.setAll(instants, n -> instant(numbers.type(), numbers.get(n), single));
        } catch (ArithmeticException e) {
            return Optional.empty();
        }
        return Optional.of(new Times(calendar, single && micros > 0 ? meant(instants, numbers) : instants));
    }

    /** Whether they are floats, or doubles that were floats once: all fit one, and some fraction needs nearly all its bits. */
    private static boolean hasSinglePrecision(Channel numbers) {
        return numbers.type() == Atom.FLOAT
                || (numbers.values() instanceof double[] values
                        && DoubleStream.of(values).allMatch(value -> value == (float) value)
                        && DoubleStream.of(values)
                                .anyMatch(value -> value != Math.rint(value)
                                        && Integer.numberOfTrailingZeros(Float.floatToIntBits((float) value)) < 4));
    }

    /**
     * The roundest times that the floats may stand for. A float counts days since 2000 only to the nearest 84 seconds, which
     * puts every third hour into the one before. No step moves by more than a quarter of the way to another.
     */
    private long[] meant(long[] instants, Channel floats) {
        double room = IntStream.range(1, instants.length)
                        .mapToDouble(n -> Math.abs((double) instants[n] - (double) instants[n - 1]))
                        .filter(step -> step > 0)
                        .min()
                        .orElse(Double.POSITIVE_INFINITY)
                / 4;
        return IntStream.range(0, instants.length)
                .mapToLong(n -> {
                    float value = (float) floats.type().toDouble(floats.get(n));
                    boolean isExact = instants[n] % MINUTE == 0 || (value == Math.rint(value) && Math.ulp(value) <= 1);
                    return isExact ? instants[n] : roundest(instants[n], Math.min(room, Math.ulp(value) * micros));
                })
                .toArray();
    }

    private static long roundest(long instant, double within) {
        return LongStream.of(ROUND)
                .map(step -> Math.floorDiv(instant + step / 2, step) * step)
                .filter(round -> (double) Math.abs(round - instant) <= within)
                .findFirst()
                .orElse(instant);
    }

    private long instant(Atom type, long bits, boolean single) {
        double value = type.toDouble(bits);
        if (!(Math.abs(value * micros) < 4e18 && Math.abs(epoch) < 3e18) || (micros == 0 && Math.abs(value) > 1e5)) {
            throw new ArithmeticException("beyond the calendar");
        }
        if (micros == 0) {
            // A twelfth of a year is no binary fraction either.
            double slack = (single ? Math.ulp((float) value) : Math.ulp(value)) * months;
            double count = Math.abs(value * months - Math.rint(value * months)) <= slack
                    ? Math.rint(value * months)
                    : value * months;
            long whole = (long) Math.floor(count);
            long from = monthsLater(whole);
            return from + Math.round((count - (double) whole) * (double) (monthsLater(whole + 1) - from));
        }
        if (micros < 1) {
            return epoch + (type.isFloating() ? Math.round(value * micros) : Math.floorDiv(bits + 500, 1000));
        }
        if (!type.isFloating()) {
            return epoch + bits * (long) micros;
        }
        double whole = Math.floor(value);
        long exact = epoch + ((long) whole) * (long) micros + Math.round((value - whole) * micros);
        // No double is exactly 1/24 of a day, so what is a whole second but for rounding is taken for one.
        long second = Math.floorDiv(exact + Calendar.SECOND / 2, Calendar.SECOND) * Calendar.SECOND;
        boolean rounded = micros >= Calendar.SECOND && Math.abs(exact - second) <= Math.ulp(value) * micros + 1;
        return rounded ? second : exact;
    }

    /** The same day of a later month, or its last day. */
    private long monthsLater(long count) {
        DateTime start = calendar.dateTime(epoch);
        int month = start.month() + (int) count;
        long sameDay = calendar.startOfMonth(start.year(), month) + (start.day() - 1) * Calendar.DAY;
        return Math.min(sameDay, calendar.startOfMonth(start.year(), month + 1) - Calendar.DAY) + start.micros();
    }

    /** The times as whole numbers of the longest unit that allows it, whose name is put into the attributes. */
    static Channel encode(Times times, Map<String, Attribute> attributes) {
        Map.Entry<String, Long> unit = unitFor(times);
        attributes.put("units", Attribute.of(unit.getKey() + " since 1970-01-01 00:00:00"));
        attributes.put("calendar", Attribute.of(times.calendar().toString()));
        return counted(LongStream.range(0, times.size()).map(times::get), unit.getValue());
    }

    /** The start and the end of each step in turn, in the unit of {@link #encode}. */
    static Channel encodeBounds(Times times) {
        return counted(
                LongStream.range(0, 2 * times.size()).map(n -> n % 2 == 0 ? times.start(n / 2) : times.end(n / 2)),
                unitFor(times).getValue());
    }

    private static Map.Entry<String, Long> unitFor(Times times) {
        return WRITTEN.stream()
                .filter(unit -> LongStream.range(0, times.size())
                        .allMatch(n -> times.get(n) % unit.getValue() == 0
                                && times.start(n) % unit.getValue() == 0
                                && times.end(n) % unit.getValue() == 0))
                .findFirst()
                .orElseThrow();
    }

    private static Channel counted(LongStream instants, long unit) {
        long[] counts = instants.map(instant -> instant / unit).toArray();
        // Every tool reads doubles, and they are exact for any count of seconds.
        return unit < Calendar.SECOND
                ? new Channel(Atom.INT64, counts, null)
                : new Channel(
                        Atom.DOUBLE, Arrays.stream(counts).asDoubleStream().toArray(), null);
    }
}
