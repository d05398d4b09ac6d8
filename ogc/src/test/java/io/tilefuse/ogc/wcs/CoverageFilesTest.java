package io.tilefuse.ogc.wcs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tilefuse.api.Import;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Upload;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** Reads back the answers that are files or documents. */
class CoverageFilesTest {
    private final SampleCoverages samples = SampleCoverages.get();

    CoverageFilesTest() throws IOException {}

    /** The first band, row by row. */
    private String pixels(String query) throws IOException {
        Raster picture =
                ImageIO.read(new ByteArrayInputStream(samples.bytes(query))).getRaster();
        return IntStream.range(0, picture.getHeight())
                .mapToObj(y -> Arrays.toString(picture.getSamples(0, y, picture.getWidth(), 1, 0, (int[]) null)))
                .collect(Collectors.joining());
    }

    @Test
    void aMapIsNorthUpUnlessItIsFlipped() throws IOException {
        String month = "for c in (cube) let m := c[time(\"2023-01\")] return ";
        assertThat(pixels(month + "encode(m, \"png\")")).isEqualTo("[10, 11, 12][0, 1, 2]");
        assertThat(pixels(month + "encode(m, \"png\", \"{\\\"transpose\\\": [0,1]}\")"))
                .isEqualTo("[10, 11, 12][0, 1, 2]");
        assertThat(pixels(month + "encode(flip m along lat, \"png\")")).isEqualTo("[0, 1, 2][10, 11, 12]");
        assertThat(pixels("for c in (rgb) return encode(c.red, \"png\")")).isEqualTo("[0, 1, 2][10, 11, 12]");
    }

    @Test
    void anyOtherPictureHasItsFirstAxisAcross() throws IOException {
        assertThat(pixels("for c in (cube) return encode(c[lon(10)], \"png\")"))
                .isEqualTo("[0, 100, 200][10, 110, 210]");
    }

    @Test
    void floatsAreRoundedAndClamped() throws IOException {
        assertThat(
                        pixels(
                                "for c in (map) return encode(coverage n over a a(0:3), b b(0:0) value list <1.6; -3; 1e9; nan>, \"png\", \"INTERLEAVE=BAND\")"))
                .isEqualTo("[2, 0, 255, 0]");
    }

    @Test
    void aGeoTiffKeepsItsPlaceAndNodataEvenIfFlipped() throws IOException {
        samples.load("turned.tif", samples.bytes("for c in (map) return encode(flip c[x(12:15)] along y, \"tiff\")"));
        assertThat(samples.text("for c in (turned) return domain(c)")).isEqualTo("y(50:54),x(12:15)");
        assertThat(samples.text("for c in (turned) return crsSet(c)")).endsWith("EPSG/0/4326");
        assertThat(samples.text("for c in (turned) return c[x(12), y(53.5)]")).isEqualTo("2");
        assertThat(samples.text("for c in (turned) return count(c is null)")).isEqualTo("1");
    }

    @Test
    void netcdfKeepsDatesAndNames() throws IOException {
        samples.load(
                "months.nc",
                samples.bytes("for c in (cube) return encode({heat: c[time(\"2023-02\":*)] + 1}, \"netcdf\")"));
        assertThat(samples.text("for c in (months) return c.heat[time(\"2023-03-15\"), lat(51.5), lon(10)]"))
                .isEqualTo("211");
    }

    @Test
    void aCurvilinearGridKeepsItsPlaces() throws IOException {
        Path model = Path.of("../formats/src/test/resources/io/tilefuse/formats/netcdf/wrf4.nc");
        samples.database.importFiles(Import.of("wrf", List.of(model)).withVariables(List.of("T2")));
        samples.database
                .execute("create view first as select c[0,*:*,*:*] from wrf as c")
                .close();
        samples.load("copy.nc", samples.bytes("for c in (first) return encode(c, \"netcdf\")"));
        assertThat(
                        samples.bytes(
                                "for c in (copy) return encode(crsTransform(c, \"EPSG:4326\") is null, \"csv\", \"order=inner_outer\")"))
                .isEqualTo(samples.rasql("select csv(regrid(c, crs(\"EPSG:4326\")) is null) from first as c"))
                .asString()
                .contains("f");
    }

    @Test
    void anUploadHasItsOwnPlaceAndNodata() throws IOException {
        Map<String, Upload> files = Map.of("1", Upload.of(samples.bytes("coverageId=map&format=image/tiff")));
        String query = "for d in (decode($1)) return encode(d[y($2), x(12:14)] + 1, \"csv\")";
        assertThat(SampleCoverages.bytes(samples.ask(query, files, "2=51.5")))
                .asString()
                .isEqualTo("23,23");
        assertThat(SampleCoverages.bytes(samples.ask("for d in (decode($1)) return count(d is null)", files)))
                .asString()
                .isEqualTo("1");
        assertThatThrownBy(() -> samples.ask("for d in (decode($1)) return 1", Map.of("1", Upload.of(new byte[9]))))
                .isInstanceOf(RasqlException.class);
    }

    @Test
    void gmlListsTheMapsAxesFirstAndTheCellsInGridOrder() throws IOException {
        assertThat(samples.text("coverageId=cube&subset=lon(11,13)&subset=time(\"2023-02\",*)"))
                .contains("<gmlcov:ReferenceableGridCoverage", "axisLabels=\"lat lon time\"", "axisOrder=\"+2 +1 +3\"")
                .contains(
                        ">50 11 \"2023-02-15T00:00:00.000Z\"</gml:lowerCorner>",
                        "<gml:low>0 1 1<",
                        "<gml:pos>50.5 11.5 ")
                .contains(">101,102,111,112,201,202,211,212</gml:tupleList>");
        assertThat(samples.text(
                        "coverageId=rgb&subset=x(0,2)&subset=y(2)&rangeSubset=0,1&outputType=GeneralGridCoverage"))
                .contains(
                        "<cis:CV><cis:V>0</cis:V><cis:V>100</cis:V></cis:CV><cis:CV><cis:V>1</cis:V><cis:V>100</cis:V></cis:CV>");
    }

    @Test
    void aDescriptionStartsInTheNorthWest() throws IOException {
        assertThat(samples.text("request=DescribeCoverage&coverageId=cube,utm"))
                .contains("<gml:pos>51.5 10.5 ", ">-1 0 0</rgrid:offsetVector>", "axisOrder=\"+2 +1 +3\"")
                .contains("<gml:pos>500500 5603500<", "axisOrder=\"+1 +2\"");
    }

    @Test
    void cisInJsonIsOneDocument() throws IOException {
        JsonNode coverage = new ObjectMapper()
                .readTree(samples.bytes(
                        "coverageId=cube&subset=lat(50)&subset=lon(10)&format=json&outputType=GeneralGridCoverage"));
        assertThat(coverage.at("/rangeSet/dataBlock/values")).hasToString("[0,100,200]");
        assertThat(coverage.at("/domainSet/generalGrid/axis/0/coordinate/1").asText())
                .isEqualTo("2023-02-15T00:00:00.000Z");
    }

    @Test
    void multipartSendsTheOutlineAndThenTheFile() throws IOException {
        assertThat(samples.text("coverageId=map&subset=y(54)&format=csv&mediaType=multipart/related"))
                .containsSubsequence(
                        "application/gml+xml",
                        "<gml:fileReference>cid:part2@tilefuse<",
                        "Content-ID: <part2@tilefuse>\r\n\r\n0,1,2,3,4,5\r\n");
    }

    @Test
    void theVersionChangesWithTheCells() throws IOException {
        samples.database.execute("select <[0:1] 1, 2> into changing").close();
        String query = "for c in (map, changing) return add(c)";
        String before = samples.ask(query, Map.of()).version();
        assertThat(samples.ask(query, Map.of()).version()).isEqualTo(before);
        samples.database
                .execute("update changing as c set c[0:0] assign <[0:0] 5>")
                .close();
        assertThat(samples.ask(query, Map.of()).version()).isNotEqualTo(before);
    }

    @Test
    void deepTextsAreRefusedAndNamesDoNotMultiply() throws IOException {
        for (String deep : List.of("(".repeat(2000) + "1" + ")".repeat(2000), "1" + " + 1".repeat(10_001))) {
            assertThatThrownBy(() -> samples.text("for c in (map) return " + deep))
                    .hasMessageContaining("at most");
        }
        String doubling = IntStream.range(0, 40)
                .mapToObj(n -> "a%d := max(a%d, a%d)".formatted(n + 1, n, n))
                .collect(Collectors.joining(", "));
        assertThat(samples.text("for a0 in (map) let " + doubling + " return max(a40)"))
                .isEqualTo("35");
    }
}
