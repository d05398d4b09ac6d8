package io.tilefuse.model.axes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.RasqlException;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CalendarTest {
    @ParameterizedTest
    @EnumSource(Calendar.class)
    void everyInstantHasADateThatLeadsBackToIt(Calendar calendar) {
        long most = 240_000L * 360 * Calendar.DAY;
        new Random(1)
                .longs(1000, -most, most)
                .flatMap(far -> LongStream.of(far, far / 500))
                .forEach(instant ->
                        assertThat(calendar.instant(calendar.dateTime(instant))).hasValue(instant));
    }

    @ParameterizedTest
    @CsvSource({
        "standard,1500,366",
        "standard,1582,355",
        "standard,1900,365",
        "proleptic_gregorian,1500,365",
        "julian,1900,366",
        "365_day,2000,365",
        "all_leap,2001,366",
        "360_day,2000,360"
    })
    void yearsHaveTheirLengths(String name, int year, int days) {
        Calendar calendar = Calendar.named(name).orElseThrow();
        assertThat(calendar.dayOfYear(calendar.startOfMonth(year, 13) - 1)).isEqualTo(days);
    }

    @ParameterizedTest
    @CsvSource({
        "2004,2004-01-01T00:00:00,2004-12-31T23:59:59.999999",
        "2004-2,2004-02-01T00:00:00,2004-02-29T23:59:59.999999",
        "20040203,2004-02-03T00:00:00,2004-02-03T23:59:59.999999",
        "2004-02-03 06,2004-02-03T06:00:00,2004-02-03T06:59:59.999999",
        "2004-02-03T06:30:01.5Z,2004-02-03T06:30:01.5,2004-02-03T06:30:01.5"
    })
    void aDateCoversAllThatItLeavesUnsaid(String text, String first, String last) {
        Period period = Period.parse(text, Calendar.STANDARD);
        assertThat(Calendar.STANDARD.dateTime(period.first())).hasToString(first);
        assertThat(Calendar.STANDARD.dateTime(period.last())).hasToString(last);
    }

    @ParameterizedTest
    @CsvSource({
        "1582-10-10,has no date",
        "2001-02-29,has no date",
        "2004-02-03T24,has no date",
        "3.2.2004,is not a date"
    })
    void impossibleDatesAreRefused(String text, String phrase) {
        assertThatThrownBy(() -> Period.parse(text, Calendar.STANDARD))
                .isInstanceOf(RasqlException.class)
                .hasMessageContaining(phrase);
    }

    @Test
    void decemberJoinsTheNextWinter() {
        Calendar calendar = Calendar.DAY_360;
        long december = calendar.startOfMonth(2003, 12);
        long winter = DatePart.SEASON.period(calendar, calendar.startOfMonth(2004, 3) - 1);
        assertThat(DatePart.SEASON.start(calendar, winter)).isEqualTo(december);
        assertThat(DatePart.SEASON.period(calendar, december - 1)).isEqualTo(winter - 1);
    }
}
