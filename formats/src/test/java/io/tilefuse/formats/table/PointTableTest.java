package io.tilefuse.formats.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.geometry.feature.Features;
import io.tilefuse.model.axes.Attribute;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PointTableTest {
    private static Features read(String text, Charset charset) {
        return PointTable.read(Bytes.of(text.getBytes(charset))).orElseThrow();
    }

    private static List<String> spelled(Features points) {
        return points.all().stream()
                .map(point -> point.properties().get("id") + " "
                        + Arrays.toString(point.figures().get(0).paths().get(0)))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,lon,lat\nNew York,-74.006,40.713\n007,6.96,50.94",
                "\ufeffStations, by lon and lat;;\r\n;;\r\nid;LAT;Longitude (deg)\r\nNew York;40,713;-74,006\r\n;;\r\n007;50,94;6,96\r\n",
                "id\tx\tlon\ty\tlat\n\tm\t\u00b0E\tm\t\u00b0N\nNew York\t1\t-74.006\t2\t40.713\n007\t3\t6.96\t4\t50.94\n",
                ",id,lon,lat,\n,New York,\"-74,006\",\"40,713\",\n\n,007,\"6,96\",\"50,94\",\n",
                "# id  lon  lat\n\"New York\"  -74.006  40.713\n# moved in 1990\n007  6.96  50.94\n"
            })
    void readsTablesAsSpreadsheetsSaveThem(String text) {
        Features points = read(text, StandardCharsets.UTF_8);
        assertThat(spelled(points))
                .containsExactly(
                        Attribute.of("New York") + " [-74.006, 40.713]", Attribute.of("007") + " [6.96, 50.94]");
        assertThat(points.crs()).contains("EPSG:4326");
    }

    @Test
    void xAndYHaveNoSystemAndWholeNumbersAreNumbers() {
        Features points = read("id\tX\tY\n12\t400000.5\t5800000\n", StandardCharsets.UTF_16);
        assertThat(spelled(points)).containsExactly(Attribute.of(12) + " [400000.5, 5800000.0]");
        assertThat(points.crs()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            id,lon,lat/a,9,99,48,4             | line 1 has 3 field(s), but line 2 has 5
            id,lon,lat/a,9.99                  | line 2 has 2 field(s)
            id,lon,lat/a,1,2/Source: DWD,,     | line 3 has no lon
            id,lon,lat/a,35.7,139.7            | '139.7', which is no latitude
            id,lon,lat/a,9.99E,48.4N           | not a number
            id,lon,lat,longitude/a,1,2,3       | both 'lon' and 'longitude'
            id;x;y/a;400,125;5,800             | is the decimal mark or groups thousands
            """)
    void namesWhatIsWrong(String text, String cause) {
        assertThatThrownBy(() -> read(text.replace('/', '\n'), StandardCharsets.UTF_8))
                .isInstanceOf(RasqlException.class)
                .hasMessageContaining(cause);
    }
}
