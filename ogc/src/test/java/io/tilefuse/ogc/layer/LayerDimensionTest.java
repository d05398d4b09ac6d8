package io.tilefuse.ogc.layer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.CellBounds;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.space.Interval;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LayerDimensionTest {
    private static LayerDimension of(Coordinates all) {
        return new LayerDimension("n", Axis.of("n", all), new Interval(5, 4 + all.size()));
    }

    private static Times days(Calendar calendar, LongStream days) {
        return new Times(calendar, days.map(day -> day * Calendar.DAY).toArray());
    }

    @Test
    void aRangeHasBothEndsAndRises() {
        assertThat(of(new RegularNumbers(1000, -100, 4)).offsetsOf("800/1000")).containsExactly(2L, 1L, 0L);
        assertThat(of(new RegularNumbers(1000, -100, 4)).offsetsOf("0/800")).containsExactly(3L, 2L);
        assertThatThrownBy(() -> of(new RegularNumbers(1000, -100, 4)).offsetsOf("0/5"))
                .hasMessageContaining("outside");
        assertThat(new LayerDimension("n", Axis.named("n"), new Interval(5, 9)).offsetsOf("6/7"))
                .containsExactly(1L, 2L);
        assertThat(of(new Labels(List.of("m/s", "K"))).offsetsOf("m/s")).containsExactly(0L);
    }

    @Test
    void aMeanAnswersToItsStampAndToAnyDayOfItsMonth() {
        Calendar calendar = Calendar.PROLEPTIC_GREGORIAN;
        LayerDimension means = of(days(calendar, LongStream.of(31, 59))
                .within(new CellBounds<>(days(calendar, LongStream.of(0, 31)), days(calendar, LongStream.of(31, 59)))));
        assertThat(means.offsetsOf("1970-02-01")).containsExactly(0L);
        assertThat(means.offsetsOf("1970-02-10")).containsExactly(1L);
        assertThatThrownBy(() -> means.offsetsOf("1970-03-02")).hasMessageContaining("no point");
    }

    @Test
    void manyEvenDatesAreOneRangeInTheGregorianCalendarOnly() {
        assertThat(of(days(Calendar.STANDARD, LongStream.range(0, 3653))).values())
                .containsExactly("1970-01-01T00:00:00.000Z/1980-01-01T00:00:00.000Z/P1D");
        assertThat(of(days(Calendar.named("noleap").orElseThrow(), LongStream.range(0, 3650)))
                        .values())
                .hasSize(3650);
    }
}
