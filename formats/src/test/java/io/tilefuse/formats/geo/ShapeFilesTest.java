package io.tilefuse.formats.geo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.RasqlException;
import io.tilefuse.geometry.feature.Features;
import io.tilefuse.model.axes.Attribute;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapeFilesTest {
    private static final String POINT = "{'type': 'Point', 'coordinates': [1, 2]}";

    /** Apostrophes stand for double quotes. */
    private static Features read(String text) {
        return ShapeFiles.read(text.replace('\'', '"'));
    }

    /** Each feature's figures, with an A before an area. */
    static String spelled(Features shapes) {
        return shapes.all().stream()
                .map(feature -> feature.figures().stream()
                        .map(figure -> (figure.isArea() ? "A" : "")
                                + figure.paths().stream().map(Arrays::toString).collect(Collectors.joining()))
                        .collect(Collectors.joining(" ")))
                .collect(Collectors.joining("; "))
                .replaceAll("\\.0|,", "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'type': 'Point', 'coordinates': [1.5, 2, 300]}                                | [1.5 2]
            {'coordinates': [[1, 2], [3e0, 4]], 'bbox': [1, 2, 3, 4], 'type': 'multipoint'} | [1 2] [3 4]
            {'type': 'MultiLineString', 'coordinates': [[[1, 2], [3, 4]]]}                 | [1 2 3 4]
            {'type': 'MultiPolygon', 'coordinates': [[[[0, 0]], [[1, 1]]], [[[2, 2]]]]}    | A[0 0][1 1] A[2 2]
            {'type': 'GeometryCollection', 'geometries': [@, @]}                           | [1 2] [1 2]
            {'type': 'Point', 'coordinates': []} @                                         | ; [1 2]
            {'type': 'Feature', 'geometry': null, 'properties': null} @                    | ; [1 2]
            {'type': 'FeatureCollection', 'features': [{'type': 'Feature', 'geometry': @}]} | [1 2]
            polygon((0 0, 9 0, 9 9)) POINT Z (1 2 3)                                       | A[0 0 9 0 9 9 0 0]; [1 2]
            """)
    void readsEveryKindOfGeometry(String text, String figures) {
        assertThat(spelled(read(text.replace("@", POINT)))).isEqualTo(figures);
    }

    @Test
    void readsFilesAsToolsSaveThem() {
        assertThat(spelled(read("\uFEFF\r\n" + POINT + "\r\n" + POINT + "\r\n")))
                .isEqualTo("[1 2]; [1 2]");
        assertThat(spelled(read("\u001E" + POINT + "\n\u001E" + POINT + "\n"))).isEqualTo("[1 2]; [1 2]");
    }

    @Test
    void keepsPropertiesThatCanLabelAZone() {
        assertThat(read("""
                        {'type': 'Feature', 'id': 7, 'properties':
                          {'name': 'Zürich', 'parcel': 9007199254740993, 'none': null, 'nan': NaN, 'list': [1]}}""").all().get(0).properties())
                .isEqualTo(Map.of(
                        "id",
                        Attribute.of(7),
                        "name",
                        Attribute.of("Zürich"),
                        "parcel",
                        Attribute.of("9007199254740993")));
    }

    @Test
    void knowsTheSystem() {
        assertThat(read(POINT).crs()).contains("EPSG:4326");
        assertThat(read(POINT.replace("{", "{'crs': {'type': 'name', 'properties': {'name': 'EPSG:3035'}}, "))
                        .crs())
                .contains("EPSG:3035");
        assertThat(read("POINT(1 2)").crs()).isEmpty();
        assertThat(read("SRID=3857;POINT(1 2)").crs()).contains("EPSG:3857");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'type': 'Point', 'coordinates': [1, 2]                           | not valid JSON at line 1
            {'type': 'Point', 'coordinates': ['1', '2']}                      | a position
            {'type': 'Point', 'coordinates': [1]}                             | two numbers
            {'type': 'Polygon', 'coordinates': [[0, 0], [1, 1]]}              | nested as deep
            {'type': 'Circle', 'coordinates': [1, 2]}                         | the type "Circle"
            {'features': []}                                                  | with a type
            @ {'crs': {'properties': {'name': 'EPSG:3035'}}, 'type': 'Feature'} | two systems
            a,b                                                               | neither GeoJSON nor WKT
            """)
    void namesWhatIsWrong(String text, String cause) {
        assertThatThrownBy(() -> read(text.replace("@", POINT)))
                .isInstanceOf(RasqlException.class)
                .hasMessageContaining(cause);
    }
}
