package io.tilefuse.spark.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.space.Interval;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.EqualTo;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.GreaterThan;
import org.apache.spark.sql.sources.GreaterThanOrEqual;
import org.apache.spark.sql.sources.In;
import org.apache.spark.sql.sources.LessThan;
import org.apache.spark.sql.sources.LessThanOrEqual;
import org.apache.spark.sql.sources.Not;
import org.apache.spark.sql.sources.Or;
import org.junit.jupiter.api.Test;

class FilterBoundsTest {
    private static final long FAR = 1_000_000_000_000L;

    private final FilterBounds narrowing = new FilterBounds(List.of(
            AxisColumn.of("n", 0, new Interval(-5, FAR), Optional.empty()),
            axis("lat", 1, new RegularNumbers(0.5, -0.1, 11)),
            axis("depth in m", 2, new ListedNumbers(Atom.DOUBLE, new double[] {30, 10, 20, 10, 40})),
            axis("time", 3, new Times(Calendar.STANDARD, new long[] {0, Calendar.DAY, 2 * Calendar.DAY}))));

    private static AxisColumn axis(String name, int axis, Coordinates coordinates) {
        return AxisColumn.of(name, axis, new Interval(0, coordinates.size() - 1), Optional.of(coordinates));
    }

    private void assertNarrows(Filter filter, int axis, long lo, long hi) {
        assertThat(narrowing.box(filter)).contains(narrowing.all().with(axis, lo, hi));
    }

    @Test
    void indicesCountFromTheDomainsBound() {
        assertNarrows(new And(new GreaterThan("n", -3L), new LessThanOrEqual("n", FAR - 1)), 0, 3, FAR + 4);
    }

    @Test
    void aFallingAxisIsMetAtTheNumbersThatItPrints() {
        assertNarrows(new EqualTo("lat", 0.2), 1, 3, 3);
        assertNarrows(new LessThan("lat", 0.2), 1, 4, 10);
        assertNarrows(new GreaterThanOrEqual("lat", -0.0), 1, 0, 5);
    }

    @Test
    void anUnorderedAxisKeepsAllBetweenItsMatches() {
        assertNarrows(new In("`depth in m`", new Object[] {10.0, 99.0}), 2, 1, 3);
    }

    @Test
    void timesCompareAsInstants() {
        assertNarrows(new GreaterThan("time", LocalDateTime.of(1970, 1, 1, 0, 0, 1)), 3, 1, 2);
    }

    @Test
    void noBoxIsLeftWhereNothingPasses() {
        assertThat(narrowing.box(new EqualTo("lat", 0.25))).isEmpty();
        assertThat(narrowing.box(new And(new LessThan("n", 0L), new GreaterThan("n", 0L))))
                .isEmpty();
    }

    @Test
    void whatIsNotUnderstoodNarrowsNothing() {
        assertThat(narrowing.box(new Not(new EqualTo("n", 0L)))).contains(narrowing.all());
        assertThat(narrowing.box(new Or(new EqualTo("n", 0L), new EqualTo("value", 1.0))))
                .contains(narrowing.all());
    }
}
