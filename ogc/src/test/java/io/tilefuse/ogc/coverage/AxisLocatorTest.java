package io.tilefuse.ogc.coverage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.space.Interval;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The axes that no imported table has. The others are tested through WCPS. */
class AxisLocatorTest {
    /** Four days, each of which reaches from noon to noon. */
    private static final Axis DAYS = Axis.of(
            "t",
            new Times(
                    Calendar.STANDARD,
                    LongStream.range(0, 4).map(n -> n * Calendar.DAY).toArray()));

    private static final CoverageAxis REGULAR =
            CoverageAxis.of(DAYS.withText("ogc_axis", "regular"), new Interval(10, 13));

    private static Interval trim(CoverageAxis axis, String first, String last) {
        return new AxisLocator(axis).trim(AxisValue.of(first, axis), AxisValue.of(last, axis));
    }

    private static long slice(String date) {
        return new AxisLocator(REGULAR).slice(AxisValue.of(date, REGULAR));
    }

    @Test
    void regularDatesAreSlicedAtThePeriodsStart() {
        assertThat(slice("1970-01-02")).isEqualTo(11);
        assertThat(slice("1970-01-02T12")).isEqualTo(12);
        assertThat(slice("1970-01-04T12:00")).isEqualTo(13);
        assertThatThrownBy(() -> slice("1970-01")).hasMessageContaining("longer than a step");
        assertThatThrownBy(() -> slice("1970-01-04T12:00:00.001")).hasMessageContaining("outside");
    }

    @Test
    void regularDatesAreTrimmedToEveryCellTouched() {
        assertThat(trim(REGULAR, "1970-01-02", "1970-01-02")).isEqualTo(new Interval(11, 12));
        assertThat(trim(REGULAR, "1970-01-01T12", "1970-01-02T12:00:00.000")).isEqualTo(new Interval(11, 11));
        assertThat(trim(CoverageAxis.of(DAYS, new Interval(10, 13)), "1970-01-02", "1970-01-02"))
                .isEqualTo(new Interval(11, 11));
    }

    @Test
    void datesAreReadInTheAxissCalendar() {
        Times model = new Times(
                Calendar.DAY_360,
                LongStream.range(58, 62).map(n -> n * Calendar.DAY).toArray());
        CoverageAxis axis = CoverageAxis.of(Axis.of("t", model), new Interval(0, 3));
        assertThat(trim(axis, "1970-02-30", "1970-02-30 P1D")).isEqualTo(new Interval(1, 2));
        assertThat(axis.spell(axis.lower())).isEqualTo("1970-02-29T00:00:00.000Z");
    }
}
