package io.tilefuse.server;

import static io.tilefuse.server.LayerFixture.LAST_DAY;
import static io.tilefuse.server.LayerFixture.WORLD;
import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.server.RunningServer.Answer;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Maps and tiles of WMS and WMTS. */
class WmsTest extends ServedTest {
    private static final String GLOBE = WORLD + "&layers=globe&styles=";
    private static final String TILE = "service=WMTS&version=1.0.0&request=GetTile&layer=globe&style=default"
            + "&format=image/png&tileMatrixSet=globe:EPSG:4326&tileMatrix=globe&tileRow=0&tileCol=0";

    private static LayerFixture ows;

    @BeforeAll
    static void fill() throws IOException {
        ows = new LayerFixture(http);
        ows.addGlobe("globe", false);
        ows.addGlobe("linked", true);
        ows.run("create view same as select g from globe as g");
        ows.run("create view north as select sel(g, lat(0:90), time(\"2020-01-01\")) from globe as g");
        ows.run("create view pair as select {heat: g, twice: 2 * g} from globe as g");
        ows.run("create view photo as select {(char) g, case when g > 211 then null else 9c end, 7c} from globe as g");
        ows.run("create collection plain GreySet");
        ows.run("insert into plain values <[0:1,0:1] 1c,2c;3c,4c>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"globe", "linked", "same", "pair"})
    void aMapHasNorthUpAndGreenwichInTheMiddle(String layer) throws Exception {
        assertThat(ows.values(GLOBE + "&layers=" + layer)).isEqualTo(LAST_DAY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            crs=CRS:84&bbox=-180,-90,180,90                | 212 213 210 211 202 203 -1 201
            version=1.1.1&srs=EPSG:4326&bbox=-180,-90,180,90 | 212 213 210 211 202 203 -1 201
            crs=EPSG:3857&bbox=-2e7,-1e7,2e7,1e7           | 212 213 210 211 202 203 -1 201
            crs=EPSG:3857&bbox=-5e7,0,5e7,1e7&width=6&height=1 | -1 -1 213 210 -1 -1
            bbox=-90,0,90,360                              | 210 211 212 213 -1 201 202 203
            bbox=-90,-360,0,360&width=8&height=1           | -1 -1 202 203 -1 201 -1 -1
            bbox=0,-180,180,180                            | -1 -1 -1 -1 212 213 210 211
            crs=EPSG:3035&bbox=3e6,0,3.1e6,8e6&width=2&height=1 | 213 210
            time="2020-01-02"                              | 112 113 110 111 102 103 100 101
            dim_time=2020-01-02T00:00:00.000Z              | 112 113 110 111 102 103 100 101
            time=2020-01-01,2020-01-03                     | 212 213 210 211 202 203 0 201
            time=2020-01-03,2020-01-01                     | 12 13 10 11 2 3 0 1
            time=2019/2020-01                              | 212 213 210 211 202 203 100 201
            layers=globe,north                             | 12 13 10 11 202 203 -1 201
            layers=north,globe&styles=,                    | 212 213 210 211 202 203 -1 201
            layers=north&bbox=-80,0,-10,10&width=1         | -1 -1
            layers=pair&styles=twice&time=2020-01-01       | 24 26 20 22 4 6 0 2
            interpolation=bilinear&time=2020-01-01&bbox=-5,85,5,95&width=1&height=1&layers=pair&styles=twice | 11
            """)
    void eachPixelShowsTheCellUnderIt(String parameters, String cells) throws Exception {
        assertThat(ows.values(GLOBE + "&" + parameters))
                .isEqualTo(Arrays.stream(cells.split(" "))
                        .mapToInt(Integer::parseInt)
                        .toArray());
    }

    @Test
    void theDefaultColoursSpanAllDatesWhateverIsInView() throws Exception {
        assertThat(ows.pixels(GLOBE)[1]).isEqualTo(0xfffde725);
        assertThat(ows.pixels(GLOBE + "&time=2020-01-01")[6]).isEqualTo(0xff440154);
        String part = GLOBE + "&time=2020-01-02&bbox=0,0,90,180";
        assertThat(ows.pixels(part)).isEqualTo(ows.pixels(part + "&range=0,213&colormap=viridis"));
    }

    @Test
    void aPhotographsPixelIsMissingOnlyIfAllItsBandsAre() throws Exception {
        assertThat(ows.pixels(GLOBE + "&layers=photo")).startsWith(0xffd40007, 0xffd50007, 0xffd20907);
    }

    @Test
    void whatIsMissingShowsTheBackground() throws Exception {
        assertThat(ows.pixels(GLOBE + "&transparent=FALSE")[6]).isEqualTo(0xffffffff);
        assertThat(ows.pixels(GLOBE + "&transparent=false&bgcolor=0x102030")[6]).isEqualTo(0xff102030);
        assertThat(ows.pixels(GLOBE + "&transparent=false&colormap=ff000080,ff000080")[0])
                .isEqualTo(0xffff7f7f);
        BufferedImage jpeg = ows.picture(GLOBE + "&format=image/jpeg&transparent=false&width=128&height=64");
        assertThat(jpeg.getRGB(80, 50)).isEqualTo(0xffffffff);
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 1100})
    void aLargeMapIsDrawnInStripes(int width) throws Exception {
        int[] expected = IntStream.range(0, width * 1000)
                .map(n -> LAST_DAY[n / width / 500 * 4 + n % width / (width / 4)])
                .toArray();
        assertThat(Arrays.mismatch(ows.values(GLOBE + "&height=1000&width=" + width), expected))
                .isEqualTo(-1);
    }

    @Test
    void aVastMapStopsAtItsTimeLimitThoughItReadsNoCell() throws Exception {
        assertThat(ows.get(GLOBE + "&layers=north&bbox=-80,0,-10,10&width=8192&height=8192&timeout=0.1")
                        .text())
                .contains("ServiceException", "error 10051");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            layers=glove        | LayerNotDefined       | Did you mean globe?
            layers=plain        | LayerNotDefined       | longitudes and latitudes
            layers=<a&b=        | LayerNotDefined       | &lt;a
            styles=blue         | StyleNotDefined       | no style blue
            styles=,a           | InvalidParameterValue | each of the 1 layers
            crs=EPSG:1          | InvalidCRS            | EPSG:1
            bbox=1,0,0,1        | InvalidParameterValue | the least latitude
            bbox=0,0,1,NaN      | InvalidParameterValue | four numbers
            width=8193          | InvalidParameterValue | from 1 to 8192
            format=image/gif    | InvalidFormat         | image/png
            time=2021           | InvalidDimensionValue | 2020-01-03
            time=2020           | InvalidDimensionValue | 3 points
            time=2020/2021/P2D  | InvalidDimensionValue | no step
            dim_level=5         | InvalidDimensionValue | There are time
            interpolation=      | InvalidParameterValue | bilinear
            transparent=yes     | InvalidParameterValue | true or false
            version=1.2         | InvalidParameterValue | 1.3.0
            """)
    void aMistakeIsAnExceptionReport(String parameters, String code, String words) throws Exception {
        Answer answer = ows.get(GLOBE + "&" + parameters);
        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.text()).contains("<ServiceException code=\"" + code + "\"", words);
    }

    @Test
    void aMapKeepsItsTagUntilItsCellsChange() throws Exception {
        ows.run("select g into changing from globe as g");
        String map = GLOBE + "&layers=changing";
        String tag = ows.get(map).header("ETag");
        assertThat(http.send(ows.request(map).header("If-None-Match", tag)).status())
                .isEqualTo(304);
        ows.run("update changing as c set c assign c + 1f");
        assertThat(http.send(ows.request(map).header("If-None-Match", tag)).status())
                .isEqualTo(200);
    }

    @Test
    void aLinkWhoseFileIsGoneHasNoMapAndNoLegend() throws Exception {
        Path file = ows.addGlobe("lost", true);
        String legend = "service=WMS&request=GetLegendGraphic&layer=lost";
        assertThat(ows.get(legend).status()).isEqualTo(200);
        Files.delete(file);
        assertThat(ows.get(legend).text()).contains("ServiceException", "lost.csv");
        assertThat(ows.get(GLOBE + "&layers=lost").text()).contains("ServiceException", "lost.csv");
    }

    @Test
    void featureInfoGivesTheCellAtEachDate() throws Exception {
        String info = GLOBE + "&request=GetFeatureInfo&query_layers=pair&i=2&j=1&time=2020-01-02/2020-01-03";
        assertThat(ows.get(info).text())
                .contains("{\"time\":\"2020-01-02T00:00:00.000Z\",\"heat\":100.0,\"twice\":200.0}")
                .contains("{\"time\":\"2020-01-03T00:00:00.000Z\",\"heat\":null,\"twice\":null}");
        assertThat(ows.get(info + "&query_layers=north,globe&time=2020-01-02&info_format=text/plain")
                        .text())
                .isEqualTo("globe\n  time = 2020-01-02T00:00:00.000Z\n  heat = 100.0\n");
        assertThat(ows.get(info + "&i=4").text()).contains("InvalidPoint");
        assertThat(ows.get(TILE + "&request=GetFeatureInfo&i=1&j=0").text()).contains("\"heat\":213.0");
    }

    @Test
    void theFinestTilesHaveTheCellsAndCoarserOnesTheFirstOfEach() throws Exception {
        assertThat(ows.values(TILE)).isEqualTo(LAST_DAY);
        assertThat(ows.values(TILE + "&tileMatrix=globe_2&time=2020-01-01")).containsExactly(12, 10);
        assertThat(ows.get(TILE + "&tileCol=1").text()).contains("exceptionCode=\"TileOutOfRange\"");
        assertThat(ows.get(TILE + "&tileMatrix=0").text()).contains("must be one of globe");
    }

    @Test
    void aTileIsPaddedPastTheEdgeOfTheWorld() throws Exception {
        ows.run("create view fine as select regrid(g, step(1), nearest) from globe as g");
        int[] tile = ows.values(TILE + "&layer=fine&tileMatrixSet=fine:EPSG:4326&tileMatrix=fine&tileCol=1");
        assertThat(tile).hasSize(256 * 180);
        assertThat(Arrays.copyOfRange(tile, 102, 106)).containsExactly(211, 211, -1, -1);
    }

    @Test
    void webMercatorTilesAreThoseThatTileJsonPointsTo() throws Exception {
        String json = http.send(http.request(
                        "/tiles.json?" + LayerFixture.encoded("query=select g from globe as g&slice=2&range=0,300")))
                .text();
        assertThat(json).contains("\"tilejson\":\"3.0.0\"", "\"bounds\":[-180.0,-85.05");
        String url = json.replaceFirst(".*\"tiles\":\\[\"http://[^/]*([^\"]*).*", "$1");
        Answer xyz = http.send(http.request(url.replace("{z}/{x}/{y}", "1/0/1")));
        assertThat(xyz.status()).isEqualTo(200);
        assertThat(ows.get(TILE + "&tileMatrixSet=WebMercatorQuad&tileMatrix=1&tileRow=1&range=0,300")
                        .bytes())
                .isEqualTo(xyz.bytes());
    }
}
