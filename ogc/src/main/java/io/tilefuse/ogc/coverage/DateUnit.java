package io.tilefuse.ogc.coverage;

import io.tilefuse.model.axes.Calendar;

/** The parts of a date, from the longest. */
public enum DateUnit {
    YEAR(12, 0, 0),
    MONTH(1, 0, 3),
    DAY(0, 86_400_000, 6),
    HOUR(0, 3_600_000, 9),
    MINUTE(0, 60_000, 12),
    SECOND(0, 1000, 15),
    MILLISECOND(0, 1, 19);

    private final int months;
    private final long millis;

    /** How many characters follow the year, up to the end of this part. */
    private final int reach;

    DateUnit(int months, long millis, int reach) {
        this.months = months;
        this.millis = millis;
        this.reach = reach;
    }

    public DateShift times(long count) {
        return new DateShift(months * count, millis * count, this);
    }

    public DateUnit finer(DateUnit other) {
        return compareTo(other) > 0 ? this : other;
    }

    /** The date of an instant, which ends with this part. */
    public String spell(long instant, Calendar calendar) {
        String whole = DatePeriod.spell(instant, calendar);
        return whole.substring(0, whole.indexOf('-', 1) + reach);
    }
}
