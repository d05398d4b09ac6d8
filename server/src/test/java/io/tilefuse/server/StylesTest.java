package io.tilefuse.server;

import static io.tilefuse.server.LayerFixture.LAST_DAY;
import static io.tilefuse.server.LayerFixture.WORLD;
import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.server.RunningServer.Answer;
import io.tilefuse.server.users.Role;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.Base64;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StylesTest extends ServedTest {
    private static final String MAP = WORLD + "&layers=styled&styles=";
    private static final String LEGEND = "service=WMS&request=GetLegendGraphic&layer=styled";
    private static final String STYLE = "coverageId=styled&styleId=s";

    private static LayerFixture ows;

    @BeforeAll
    static void fill() throws IOException {
        ows = new LayerFixture(http);
        ows.addGlobe("globe", false);
        ows.run("create view styled as select g from globe as g");
    }

    @BeforeEach
    void dropStyles() {
        ows.run("drop view styled");
        ows.run("create view styled as select g from globe as g");
    }

    private static void change(String action, String pairs) throws Exception {
        Answer answer = http.send(ows.style(action, STYLE + "&" + pairs));
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            wcpsQueryFragment=$c - 200                             | 12
            wcpsQueryFragment=$c * 2 - $globe - 2                  | 210
            wcpsQueryFragment=$c[time("2020-01-02")]               | 112
            wcpsQueryFragment=$c - min($c) + 2                     | 214
            rasqlTransformFragment=$Iterator - 200                 | 12
            rasqlTransformFragment=$Iterator * 2 - $globe - 2      | 210
            rasqlTransformFragment=avg_cells($Iterator along time) | 112
            """)
    void anExpressionGivesTheCells(String fragment, int first) throws Exception {
        change("add", fragment);
        assertThat(ows.values(MAP + "s")).startsWith(first, first + 1);
    }

    /** The cells are 212, 213, 210 and 211. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ColorMap | {"type": "ramp", "colorTable": {"210": [0,0,0], "212": [0,0,100]}}          | ff000064 ff000064 ff000000 ff000032
            ColorMap | {"type": "intervals", "colorTable": {"211": [1,0,0,9], "213": [2,0,0,255]}} | 09010000 ff020000 09010000 09010000
            colormap | {"colorMap": {"type": "values", "colorTable": {"213": [7]}}}                | 0 ff070707 0 0
            SLD | <a xmlns:s="x"><s:ColorMap><s:ColorMapEntry color="#000000" quantity="210"/><s:ColorMapEntry color="#000064" quantity="212"/></s:ColorMap></a> | ff000064 ff000064 ff000000 ff000032
            SLD | <ColorMap type="intervals"><ColorMapEntry color="#010000" quantity="211" opacity="0.2"/><ColorMapEntry color="#020000" quantity="213"/></ColorMap> | ff020000 0 33010000 ff020000
            """)
    void aTableGivesTheColours(String type, String table, String colours) throws Exception {
        change("add", "colorTableType=" + type + "&colorTableDefinition=" + table);
        assertThat(ows.pixels(MAP))
                .startsWith(Stream.of(colours.split(" "))
                        .mapToInt(colour -> Integer.parseUnsignedInt(colour, 16))
                        .toArray());
        assertThat(ows.picture(LEGEND).getHeight()).isGreaterThan(18);
    }

    /** The cells are 212 and 213. Bands beyond a byte are amounts, which are stretched. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            switch case $c > 212 return {r: 107; g: 17; b: 68} default return {r: 150; g: 103; b: 14} | ff96670e | ff6b1144
            switch case $c > 212 return {r: 900; g: 0; b: 0} default return {r: 0; g: 900; b: 0}      | ff00ff00 | ffff0000
            """)
    void anExpressionMayNameColours(String fragment, String first, String second) throws Exception {
        change("add", "wcpsQueryFragment=" + fragment);
        assertThat(ows.pixels(MAP + "s"))
                .startsWith(Integer.parseUnsignedInt(first, 16), Integer.parseUnsignedInt(second, 16));
    }

    @Test
    void anEmptyStyleIsTheDefaultElseTheFirstElseNone() throws Exception {
        change("add", "rasqlTransformFragment=$Iterator + 1");
        change("add", "styleId=t&rasqlTransformFragment=$Iterator + 2");
        assertThat(ows.values(MAP)).startsWith(213);
        String tag = ows.get(MAP).header("ETag");
        change("update", "styleId=t&default=true");
        assertThat(ows.values(MAP + "default")).startsWith(214);
        assertThat(ows.get(MAP).header("ETag")).isNotEqualTo(tag);
        change("update", "default=true&newStyleId=u");
        assertThat(ows.values(MAP)).startsWith(213);
        change("remove", "styleId=t");
        change("remove", "styleId=u");
        assertThat(ows.values(MAP)).isEqualTo(LAST_DAY);
    }

    @Test
    void aLegendHasTheMapsColoursUnlessOneWasGiven() throws Exception {
        BufferedImage bar = ows.picture(LEGEND);
        assertThat(bar.getRGB(10, 6)).isEqualTo(ows.pixels(MAP)[1]);
        assertThat(bar.getRGB(10, bar.getHeight() - 7)).isEqualTo(ows.pixels(MAP + "&time=2020-01-01")[6]);
        byte[] given = ows.get(MAP).bytes();
        change(
                "add",
                "legendGraphic=data:image/png;base64," + Base64.getEncoder().encodeToString(given));
        assertThat(ows.get(LEGEND + "&style=s").bytes()).isEqualTo(given);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            add    | coverageId=nothing                                       | no collection nothing
            add    | styleId=a,b                                              | no comma
            add    | rasqlTransformFragment=$Iterator +                       | SyntaxError
            add    | rasqlTransformFragment=g from globe as g                 | one expression
            add    | rasqlTransformFragment=max_cells($Iterator)              | two axes
            add    | rasqlTransformFragment=encode($Iterator, "json")         | no encode
            add    | wcpsQueryFragment=$c + $other                            | other
            add    | wcpsQueryFragment=$c[lon(45)]                            | two axes
            add    | colorTableDefinition={}                                  | ColorMap, GDAL or SLD
            add    | colorTableType=GDAL                                      | colorTableDefinition is missing
            add    | colorTableType=SLD&colorTableDefinition=<!DOCTYPE a><a/> | DOCTYPE
            add    | colorTableType=GDAL&colorTableDefinition={"colorTable":[[1,2,3]]}&rasqlTransformFragment={$Iterator, 1} | one band
            add    | legendGraphic=PHN2Zy8+                                   | a PNG or a JPEG
            add    | colour=red                                               | no parameter colour
            update | abstract=                                                | no stored style s
            remove | abstract=                                                | no stored style s
            """)
    void aFaultyStyleIsNotStored(String action, String pairs, String words) throws Exception {
        Answer answer = http.send(ows.style(action, STYLE + "&" + pairs));
        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.text()).contains("ExceptionReport", words);
        assertThat(http.database.administration().styles("styled")).isEmpty();
    }

    @Test
    void stylesFollowTheirCollectionUntilItIsDropped() throws Exception {
        ows.run("select g into first from globe as g");
        change("add", "coverageId=first&rasqlTransformFragment=$Iterator - 200");
        assertThat(http.send(ows.style("add", STYLE + "&coverageId=first")).text())
                .contains("exists already");
        ows.run("alter collection first rename to second");
        ows.run("select (double) g + 1 into second replace from globe as g");
        assertThat(ows.values(MAP + "&layers=second")).startsWith(13);
        ows.run("drop collection second");
        assertThat(http.database.administration().registry().keySet()).noneMatch(key -> key.startsWith("styles/"));
        change("add", "rasqlTransformFragment=$Iterator - 200");
        ows.run("create or replace view styled as select g + 2 from globe as g");
        assertThat(ows.values(MAP)).startsWith(14);
    }

    @Test
    void onlyAWriterChangesStylesAndTheyOutlastTheServer(@TempDir Path folder) throws Exception {
        String pairs = "coverageId=globe&styleId=kept";
        try (RunningServer own = new RunningServer(folder)) {
            LayerFixture guarded = new LayerFixture(own);
            guarded.addGlobe("globe", false);
            own.addUser("reader", Role.READ_ONLY);
            own.addUser("writer", Role.READ_WRITE);
            assertThat(own.send(RunningServer.as("writer", guarded.style("add", pairs)))
                            .status())
                    .isEqualTo(200);
            Answer refused = own.send(RunningServer.as("reader", guarded.style("remove", pairs)));
            assertThat(refused.status()).isEqualTo(403);
            assertThat(refused.text()).contains("ExceptionReport", "read-only");
        }
        try (RunningServer own = new RunningServer(folder)) {
            HttpRequest.Builder map = new LayerFixture(own).request(WORLD + "&layers=globe&styles=kept");
            assertThat(own.send(map).status()).isEqualTo(401);
            assertThat(own.send(RunningServer.as("reader", map)).status()).isEqualTo(200);
        }
    }
}
