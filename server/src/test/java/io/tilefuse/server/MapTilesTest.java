package io.tilefuse.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tilefuse.server.RunningServer.Answer;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest;
import java.util.Arrays;
import java.util.Objects;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MapTilesTest extends ServedTest {
    private static final String WIDE =
            "select marray p in [-5:694,10:309] values (char) mod(p[0] + 5 + 3 * (p[1] - 10), 256)";

    private static Answer get(String path, String query, String options) throws Exception {
        return http.send(http.request(path + "?" + RunningServer.encoded(query) + options));
    }

    private static BufferedImage tile(String place, String query, String options) throws Exception {
        Answer answer = get("/tiles/" + place + ".png", query, options);
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        return ImageIO.read(new ByteArrayInputStream(answer.bytes()));
    }

    @ParameterizedTest
    @CsvSource({"0,0,0", "1,1,0", "2,0,0", "2,2,1"})
    void aTileShowsTheCellsAtMultiplesOfItsStep(int level, int column, int row) throws Exception {
        BufferedImage tile = tile(level + "/" + column + "/" + row, WIDE, "");
        int[] expected = new int[256 * 256];
        Arrays.setAll(expected, n -> {
            int x = (256 * column + n % 256) << (2 - level);
            int y = (256 * row + n / 256) << (2 - level);
            return x < 700 && y < 300 ? 0xff000000 | (x + 3 * y) % 256 * 0x010101 : 0;
        });
        assertThat(tile.getRGB(0, 0, 256, 256, null, 0, 256)).isEqualTo(expected);
    }

    @Test
    void onlyTheCellsShownAreComputed() throws Exception {
        String vast = "select marray p in [0:999999,0:999999] values (char) div(9, 1 - mod(p[0], 2))";
        assertThat(tile("3/1/1", vast, "").getRGB(7, 7)).isEqualTo(0xff090909);
        assertThat(get("/tiles/12/0/0.png", vast, "").text()).contains("division by zero");
    }

    @Test
    void valuesGoThroughTheColourMapAndNullsAreTransparent() throws Exception {
        String query = "select <[0:4,0:0] -7.0; 0.0; 5.0; 10.0; 99.0> null values [99]";
        assertThat(tile("0/0/0", query, "&colormap=0000FF,00ff00,%23ff000080&range=0,10")
                        .getRGB(0, 0, 5, 1, null, 0, 5))
                .containsExactly(0xff0000ff, 0xff0000ff, 0xff00ff00, 0x80ff0000, 0);
        assertThat(tile("0/0/0", query, "").getRGB(0, 0, 4, 1, null, 0, 4))
                .startsWith(0xff440154)
                .endsWith(0xfffde725);
    }

    private static BufferedImage picture(String array, String format, String options) throws Exception {
        Answer answer =
                get("/rasdaman/rasql", "select encode(%s, \"%s\", \"%s\")".formatted(array, format, options), "");
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        return ImageIO.read(new ByteArrayInputStream(answer.bytes()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"(float) %s", "(short) %s", "{%s, 280.0, 300.0}"})
    void aPictureOfAFieldHasTheColoursOfItsTiles(String cell) throws Exception {
        String field = "marray p in [0:300,0:263] values "
                + cell.formatted("case when p[0] = 9 then null else 270 + p[0] / 9.0 + mod(p[1], 4) end");
        assertThat(picture(field, "png", "").getRGB(0, 0, 256, 256, null, 0, 256))
                .isEqualTo(tile("1/0/0", "select " + field, "").getRGB(0, 0, 256, 256, null, 0, 256));
    }

    @Test
    void anArrayThatWasNotImportedIsClampedUnlessItAsksForColours() throws Exception {
        String field = "marray p in [0:47,0:15] values 270.0 + div(p[0], 16)";
        assertThat(picture(field, "png", "").getRGB(0, 0)).isEqualTo(0xffffffff);
        BufferedImage coloured = picture(field, "png", "faithful=true;nodata=272");
        assertThat(new int[] {coloured.getRGB(0, 0), coloured.getRGB(16, 0), coloured.getRGB(32, 0)})
                .containsExactly(0xff440154, 0xfffde725, 0);
        Color last = new Color(picture(field, "jpeg", "faithful=true").getRGB(44, 8));
        assertThat(last.getRed()).isCloseTo(0xfd, within(4));
        assertThat(last.getBlue()).isCloseTo(0x25, within(4));
    }

    @Test
    void threeBandsAreColoursAndFurtherAxesAreSliced() throws Exception {
        String query = "select marray p in [0:99,0:99,5:7] values {(char) p[0], (char) p[1], (char) p[2]}";
        assertThat(tile("0/0/0", query, "&slice=2").getRGB(16, 32)).isEqualTo(0xff102007);
        assertThat(tile("0/0/0", query, "&slice=0&band=1").getRGB(16, 32)).isEqualTo(0xff202020);
        assertThat(get("/view/cells", query, "&from=1,2,0&to=1,2,1").text())
                .isEqualTo("[[\"1\",\"1\"],[\"2\",\"2\"],[\"5\",\"6\"]]");
    }

    @Test
    void anETagHoldsUntilTheDataChange() throws Exception {
        http.post("select <[0:0,0:1] 1c,2c> into tagged");
        HttpRequest.Builder request =
                http.request("/tiles/0/0/0.png?" + RunningServer.encoded("select t from tagged as t"));
        request.header("If-None-Match", http.send(request).header("ETag"));
        http.post("select <[0:0] 1c> into unrelated");
        assertThat(http.send(request).status()).isEqualTo(304);
        http.post("update tagged as t set t assign <[0:0,0:0] 3c>");
        assertThat(http.send(request).status()).isEqualTo(200);
    }

    @Test
    void anOutlineRunsNoStatement() throws Exception {
        assertThat(get("/view", "select <[0:0] 1c> into never", "").text()).isEqualTo("null");
        assertThat(http.send(http.request("/zarr/never/.zmetadata")).status()).isEqualTo(404);
        assertThat(get("/view", WIDE, "").text()).contains("\"deepestLevel\":2", "\"lo\":-5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3/0/0  |                   | 404 | no such tile
            2/3/0  |                   | 404 | no such tile
            0/-1/0 |                   | 404 | no such tile
            0/0/0  | &range=1,1        | 400 | two different numbers
            0/0/0  | &range=1;2        | 400 | commas
            0/0/0  | &colormap=jet     | 400 | viridis
            0/0/0  | &grid=webmercator | 400 | CRS
            0/0/0  | &slice=1          | 400 | Leave out
            0/0/0  | &band=red         | 400 | no band
            """)
    void aMistakeIsNamed(String place, String options, int status, String phrase) throws Exception {
        Answer answer = get("/tiles/" + place + ".png", WIDE, Objects.toString(options, ""));
        assertThat(answer.text()).contains(phrase);
        assertThat(answer.status()).isEqualTo(status);
    }
}
