package io.tilefuse.engine.series;

import java.time.LocalDate;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Days since 2003-01-01 in some calendar. */
@SuppressWarnings("ArrayRecordComponent")
record NaiveDates(String calendar, int[] days) {
    private static final LocalDate FIRST = LocalDate.of(2003, 1, 1);

    /** Months since the first. */
    int month(int day) {
        return switch (calendar) {
            case "360_day" -> day / 30;
            case "noleap" -> day / 365 * 12 + FIRST.plusDays(day % 365).getMonthValue() - 1;
            default ->
                (FIRST.plusDays(day).getYear() - 2003) * 12
                        + FIRST.plusDays(day).getMonthValue()
                        - 1;
        };
    }

    /** Numbers the periods of a clause, for any day. Those of {@code by} are numbered as if all were there. */
    IntUnaryOperator periods(String clause) {
        return switch (clause) {
            case "every month" -> day -> month(day) - month(days[0]);
            case "every 2 months" -> day -> Math.floorDiv(month(day) - month(days[0]), 2);
            case "every year" -> day -> month(day) / 12 - month(days[0]) / 12;
            case "every 10 day" -> day -> Math.floorDiv(day - days[0], 10);
            default -> day -> month(day) % 12;
        };
    }

    /** The steps of each group. */
    List<int[]> groups(String clause) {
        int[] numbers = IntStream.of(days).map(periods(clause)).toArray();
        return IntStream.rangeClosed(0, IntStream.of(numbers).max().orElseThrow())
                .mapToObj(group -> IntStream.range(0, days.length)
                        .filter(step -> numbers[step] == group)
                        .toArray())
                .filter(steps -> steps.length > 0 || clause.startsWith("every"))
                .toList();
    }

    /** How many days a period has. The dates of these tests are at least once a day apart. */
    long length(String clause, int period) {
        return IntStream.range(0, days[days.length - 1] + 400)
                .map(periods(clause))
                .filter(number -> number == period)
                .count();
    }
}
