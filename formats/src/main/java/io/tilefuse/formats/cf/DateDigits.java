package io.tilefuse.formats.cf;

import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.DateTime;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.tile.Channel;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;

/** Dates that are written as the number yyyymmdd, as in ERA5's monthly means. CDO adds the share of the day. */
final class DateDigits {
    private static final double LEAST = 1000_01_01;
    private static final double MOST = 9999_12_31;

    private DateDigits() {}

    /** The times, if the variable's name or unit says that it holds dates, and every number is one. */
    static Optional<Times> decode(String name, Attributes attributes, Channel numbers) {
        String unit = attributes.text("units").toLowerCase(Locale.ROOT);
        boolean declared = unit.matches("day as %y%m%d(\\.%f)?|yyyymmdd");
        if (!declared && !(unit.matches("1?") && name.matches("(?i)date|time"))) {
            return Optional.empty();
        }
        Calendar calendar = Calendar.named(attributes.text("calendar")).orElse(Calendar.PROLEPTIC_GREGORIAN);
        long[] instants = new long[numbers.length()];
        for (int n = 0; n < instants.length; n++) {
            double value = numbers.type().toDouble(numbers.get(n));
            int digits = (int) value;
            OptionalLong day = calendar.instant(new DateTime(digits / 10_000, digits / 100 % 100, digits % 100, 0));
            if (day.isEmpty() || digits > MOST || (!declared && (value < LEAST || value != digits))) {
                return Optional.empty();
            }
            instants[n] =
                    day.getAsLong() + Math.round((value - digits) * Calendar.DAY / Calendar.SECOND) * Calendar.SECOND;
        }
        return Optional.of(new Times(calendar, instants));
    }
}
