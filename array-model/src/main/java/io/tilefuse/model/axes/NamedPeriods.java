package io.tilefuse.model.axes;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The months, seasons or years that the steps of a time axis stand for. They are counted in months since the year 0, which
 * are the same in every calendar.
 *
 * <p>Bounds say what a step stands for. Without them the stamps must show it, by lying whole months apart: a step then
 * stands for the month or the year of its stamp. A step of another length starts in that month, or has the stamp as its
 * middle or its end.
 *
 * @param months how long each step is
 * @param starts the first month of each step
 * @param stamped the month of each stamp, or the same as {@code starts} where bounds leave no doubt
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record NamedPeriods(int months, long[] starts, long[] stamped) {
    /**
     * The attribute by which a selection without bounds says how many months its steps last, or 0 for less than one. The
     * Januaries of a monthly series would otherwise pass for years.
     */
    private static final String STEP = "step_months";

    private static final int YEAR = 12;

    /** Stamps of one series differ in their places within the month by up to three days in 28. */
    private static final double SAME_PLACE = 0.125;

    /** Bounds may end at 23:59, or run only from the first stamp to the last, as CDO's do for a year of monthly steps. */
    private static final double LEAST_COVER = 0.85;

    /** Empty if the axis has no dates, or its steps are not known to be whole months. */
    public static Optional<NamedPeriods> of(Axis axis) {
        return PeriodLength.boundedTimes(axis).flatMap(times -> {
            if (isBounded(times)) {
                return ofBounds(times);
            }
            return ofStamps(times, declaredStep(axis).orElseGet(() -> evidentStep(times)));
        });
    }

    /** Whether each step has bounds of its own, between which it lasts without a break. */
    public static boolean isBounded(Times times) {
        return times.bounds().filter(bounds -> !bounds.climatological()).isPresent()
                && Coordinates.listing(times.size()).allMatch(times::lasts);
    }

    /** For steps without bounds that are known to last so many months. Empty if two are stamped in one month. */
    public static Optional<NamedPeriods> ofStamps(Times times, int months) {
        if (months < 1) {
            return Optional.empty();
        }
        long[] stamped = Coordinates.listing(times.size())
                .map(n -> month(times, times.middle(n)))
                .toArray();
        double place = place(times, 0);
        int before = place > 1 - SAME_PLACE ? months - 1 : place > 2 * SAME_PLACE ? (months - 1) / 2 : 0;
        long[] starts = LongStream.of(stamped)
                .map(month -> months % YEAR == 0 ? month - Math.floorMod(month, YEAR) : month - before)
                .toArray();
        return Optional.of(new NamedPeriods(months, starts, stamped)).filter(NamedPeriods::areApart);
    }

    private static Optional<NamedPeriods> ofBounds(Times times) {
        long[] starts = new long[(int) times.size()];
        long months = 0;
        for (int n = 0; n < starts.length; n++) {
            starts[n] = month(times, times.start(n) + Calendar.DAY);
            long end = month(times, times.end(n) - Calendar.DAY - 1) + 1;
            long whole =
                    DatePart.MONTH.start(times.calendar(), end) - DatePart.MONTH.start(times.calendar(), starts[n]);
            if (end <= starts[n]
                    || (n > 0 && end - starts[n] != months)
                    || (double) (times.end(n) - times.start(n)) < LEAST_COVER * (double) whole) {
                return Optional.empty();
            }
            months = end - starts[n];
        }
        return Optional.of(new NamedPeriods((int) months, starts, starts)).filter(NamedPeriods::areApart);
    }

    private boolean areApart() {
        return LongStream.of(starts).distinct().count() == starts.length;
    }

    /** The months that divide the distance between any two stamps, or 0 if they do not lie whole months apart. */
    public static int evidentStep(Times times) {
        BigInteger step = BigInteger.ZERO;
        long irregular = 0;
        for (long n = 1; n < times.size(); n++) {
            long gap = month(times, times.middle(n)) - month(times, times.middle(n - 1));
            if (gap == 0) {
                return 0;
            }
            step = step.gcd(BigInteger.valueOf(gap));
            irregular += Math.abs(place(times, n) - place(times, n - 1)) > SAME_PLACE ? 1 : 0;
        }
        // A series that was joined from several runs may change its stamps now and then.
        return irregular > (times.size() - 1) / 4 ? 0 : step.intValue();
    }

    private static OptionalInt declaredStep(Axis axis) {
        return axis.attributes().get(STEP) instanceof Attribute.Texts texts
                        && String.join("", texts.values()).matches("\\d{1,7}")
                ? OptionalInt.of(Integer.parseInt(String.join("", texts.values())))
                : OptionalInt.empty();
    }

    /** Some steps of an axis, which say how long they are if their own stamps would mislead. */
    public static Axis selected(Axis whole, Axis part) {
        if (whole.times().isEmpty()
                || declaredStep(whole).isPresent()
                || PeriodLength.boundedTimes(part)
                        .filter(times -> !isBounded(times))
                        .isEmpty()) {
            return part;
        }
        int step = evidentStep(whole.times().get());
        boolean isKnown = whole.times().get().size() > 1;
        return isKnown && step != evidentStep(part.times().orElseThrow())
                ? part.withText(STEP, Integer.toString(step))
                : part;
    }

    /** An axis whose steps are no longer those that were selected. */
    public static Axis withoutStep(Axis axis) {
        return axis.withText(STEP, "");
    }

    private static long month(Times times, long instant) {
        return DatePart.MONTH.period(times.calendar(), instant);
    }

    /** How far into its month a step lies, from 0 to 1. */
    private static double place(Times times, long offset) {
        long month = month(times, times.middle(offset));
        long start = DatePart.MONTH.start(times.calendar(), month);
        return (double) (times.middle(offset) - start)
                / (double) (DatePart.MONTH.start(times.calendar(), month + 1) - start);
    }

    /**
     * For each of several axes, a number for each step. Steps of equal numbers stand for the same period. Empty if the
     * periods differ in length or in phase, as seasons and quarters do.
     */
    public static Optional<List<long[]>> keys(List<NamedPeriods> all) {
        int months = all.get(0).months;
        return Stream.<Function<NamedPeriods, long[]>>of(NamedPeriods::stamped, NamedPeriods::starts)
                .map(key -> all.stream().map(key).toList())
                .filter(keys -> all.stream().allMatch(periods -> periods.months == months)
                        && keys.stream().allMatch(own -> (own[0] - keys.get(0)[0]) % months == 0))
                .findFirst();
    }

    /** Whether two axes name the same periods, step by step. */
    public static boolean areSame(Axis one, Axis other) {
        return of(one).flatMap(ours -> of(other).flatMap(theirs -> keys(List.of(ours, theirs))))
                .filter(keys -> Arrays.equals(keys.get(0), keys.get(1)))
                .isPresent();
    }

    /** Stamps for these periods, in any calendar, with the periods as their bounds. */
    public Times around(Times stamps) {
        Calendar calendar = stamps.calendar();
        Function<Integer, Times> side = later -> new Times(
                calendar,
                LongStream.of(starts)
                        .map(start -> DatePart.MONTH.start(calendar, start + later))
                        .toArray());
        return stamps.within(new CellBounds<>(side.apply(0), side.apply(months)));
    }

    /** For a message: {@code periods of 3 months from 2003-12}. */
    @Override
    public String toString() {
        return "periods of %d month%s from %s"
                .formatted(
                        months,
                        months == 1 ? "" : "s",
                        Calendar.NOLEAP
                                .dateTime(DatePart.MONTH.start(Calendar.NOLEAP, starts[0]))
                                .date()
                                .replaceFirst("-01$", ""));
    }
}
