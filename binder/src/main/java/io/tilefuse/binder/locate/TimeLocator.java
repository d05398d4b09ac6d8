package io.tilefuse.binder.locate;

import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.CellBounds;
import io.tilefuse.model.axes.Period;
import io.tilefuse.model.axes.Times;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/**
 * Finds cells by dates, each of which stands for all of the period that it names. A step is in the period that holds its
 * {@linkplain Times#middle middle}.
 */
record TimeLocator(Times all) {
    /** A month is no coarser than monthly steps, though it may be longer than the shortest of them. */
    private static final double COARSER = 1.5;

    PickedCells find(CoordinateRange choice, boolean nearest) {
        if (choice.isRange()) {
            Period from = choice.lo().map(this::limit).orElse(new Period(Long.MIN_VALUE, Long.MIN_VALUE));
            Period to = choice.hi().map(this::limit).orElse(new Period(Long.MAX_VALUE, Long.MAX_VALUE));
            return within(
                    from.first() <= to.last()
                            ? new Period(from.first(), to.last())
                            : new Period(to.first(), from.last()));
        }
        Period wanted = Period.parse(choice.key().text(), all.calendar());
        PickedCells inside = within(wanted);
        PickedCells pick = inside.isEmpty() ? longerThan(wanted) : inside;
        if (nearest) {
            return (pick.offsets().length == 1 && all.lasts(pick.offsets()[0])
                            ? pick
                            : PickedCells.nearest(all, n -> Math.abs((double) all.middle(n) - (double) wanted.first())))
                    .asPoint();
        }
        return !inside.isEmpty() && (double) (wanted.last() - wanted.first()) > COARSER * (double) shortestStep()
                ? pick
                : pick.asPoint();
    }

    private PickedCells within(Period wanted) {
        return PickedCells.where(all, n -> wanted.contains(all.middle(n)));
    }

    /** A date that is finer than the steps names the one that is stamped with it, or else the one that it falls in. */
    private PickedCells longerThan(Period date) {
        LongPredicate isLonger =
                n -> (double) (all.end(n) - all.start(n)) > COARSER * (double) (date.last() - date.first());
        PickedCells stamped = PickedCells.where(all, isLonger.and(n -> date.contains(all.get(n))));
        return stamped.isEmpty()
                        && all.bounds().filter(CellBounds::climatological).isEmpty()
                ? PickedCells.where(all, isLonger.and(n -> all.start(n) <= date.first() && date.last() < all.end(n)))
                : stamped;
    }

    private Period limit(CoordinateKey date) {
        return Period.parseLimit(date.text(), all.calendar());
    }

    private long shortestStep() {
        return LongStream.range(1, all.size())
                .map(n -> Math.abs(all.middle(n) - all.middle(n - 1)))
                .min()
                .orElse(Calendar.DAY);
    }
}
