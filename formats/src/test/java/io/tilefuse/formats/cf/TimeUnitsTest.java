package io.tilefuse.formats.cf;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.tile.Channel;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeUnitsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            days since 1850-1-1                       | ''       | 59.5               | 1850-03-01T12:00:00
            Days Since 1850-01-01                     | 360_day  | 59                 | 1850-02-30T00:00:00
            days since 2000-02-28                     | NOLEAP   | 1                  | 2000-03-01T00:00:00
            days since 1582-10-04                     | gregorian| 1                  | 1582-10-15T00:00:00
            days since 2000-01-01                     | ''       | 0.0416666666666667 | 2000-01-01T01:00:00
            hours since 1-1-1 00:00:0.0               | ''       | 17067072           | 1948-01-01T00:00:00
            seconds since 1992-10-8 15:15:42.5 -6:00  | ''       | 0                  | 1992-10-08T21:15:42.5
            s since 1970-01-01T00:00:00Z              | ''       | -1                 | 1969-12-31T23:59:59
            minutes since 20200131T120000             | ''       | 90                 | 2020-01-31T13:30:00
            months since 1960-01-31                   | ''       | 1                  | 1960-02-29T00:00:00
            months since 1960-01-01                   | 360      | 0.5                | 1960-01-16T00:00:00
            seconds since 2020-02-27                  | utc      | 172800             | 2020-02-29T00:00:00
            years since 2000-01-01                    | ''       | 0.5833333134651184 | 2000-08-01T00:00:00
            """)
    void numbersBecomeDates(String units, String calendar, double number, String date) {
        Channel numbers = new Channel(Atom.DOUBLE, new double[] {number}, null);
        assertThat(TimeUnits.parse(units, calendar)
                        .orElseThrow()
                        .decode(numbers)
                        .orElseThrow()
                        .dateTime(0))
                .hasToString(date);
    }

    @ParameterizedTest
    @CsvSource({
        "days since 2000-01-01, 8720, 86400, 3600",
        "days since 2000-01-01, 8720, 86400, 600",
        "days since 1850-01-01, 60000, 86400, 3600",
        "seconds since 1970-01-01, 1700006400, 1, 3600",
        "seconds since 2000-01-01, 9000000, 1, 1",
        "hours since 1900-01-01, 1080000, 3600, 1800"
    })
    void floatsGiveTheTimesThatWereMeant(String units, double first, double secondsPerUnit, long secondsPerStep) {
        TimeUnits parsed = TimeUnits.parse(units, "").orElseThrow();
        float[] floats = new float[200];
        long[] meant = new long[floats.length];
        for (int n = 0; n < floats.length; n++) {
            floats[n] = (float) (first + (double) (n * secondsPerStep) / secondsPerUnit);
            meant[n] = parsed.epoch() + ((long) (first * secondsPerUnit) + n * secondsPerStep) * Calendar.SECOND;
        }
        assertThat(parsed.decode(new Channel(Atom.FLOAT, floats, null))).contains(new Times(Calendar.STANDARD, meant));
    }

    @ParameterizedTest
    @CsvSource({"days,''", "metres since 2000-01-01,''", "days since 2001-02-29,''", "days since 2000-01-01,none"})
    void otherUnitsAreNotTimes(String units, String calendar) {
        assertThat(TimeUnits.parse(units, calendar)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 1000, Calendar.SECOND, Calendar.HOUR, Calendar.DAY})
    void writtenTimesReadBackExactly(long step) {
        for (Calendar calendar : Calendar.values()) {
            Times times = new Times(
                    calendar,
                    new Random(step)
                            .longs(20, -200_000 * (Calendar.DAY / step), 200_000 * (Calendar.DAY / step))
                            .map(n -> n * step)
                            .toArray());
            Map<String, Attribute> written = new HashMap<>();
            Channel numbers = TimeUnits.encode(times, written);
            Attributes attributes = new Attributes(written);
            assertThat(TimeUnits.parse(attributes.text("units"), attributes.text("calendar"))
                            .orElseThrow()
                            .decode(numbers))
                    .contains(times);
        }
    }
}
