package io.tilefuse.optimizer.locate;

import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Period;
import io.tilefuse.model.axes.Times;
import java.util.stream.LongStream;

/** Finds cells by dates, each of which stands for all of the period that it names. */
record TimeLocator(Times all) {
    /** A month is no coarser than monthly steps, though it may be longer than the shortest of them. */
    private static final double COARSER = 1.5;

    Pick find(Choice choice, boolean nearest) {
        Period from = choice.lo().map(this::period).orElse(new Period(Long.MIN_VALUE, Long.MIN_VALUE));
        Period to = choice.hi().map(this::period).orElse(new Period(Long.MAX_VALUE, Long.MAX_VALUE));
        Period wanted =
                from.first() <= to.last() ? new Period(from.first(), to.last()) : new Period(to.first(), from.last());
        if (nearest && !choice.isRange()) {
            return Pick.nearest(all, n -> Math.abs((double) all.get(n) - (double) wanted.first()))
                    .asPoint();
        }
        Pick pick = Pick.where(all, n -> wanted.contains(all.get(n)));
        return choice.isRange() || (double) (wanted.last() - wanted.first()) > COARSER * (double) shortestStep()
                ? pick
                : pick.asPoint();
    }

    private Period period(Key date) {
        return Period.parse(date.text(), all.calendar());
    }

    private long shortestStep() {
        return LongStream.range(1, all.size())
                .map(n -> Math.abs(all.get(n) - all.get(n - 1)))
                .min()
                .orElse(Calendar.DAY);
    }
}
