package io.tilefuse.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.io.Workspace;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.TransposedArray;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.exchange.ColorMap;
import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.type.NullSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {
    private static final Domain CUBE = Domain.parse("[0:1,0:2,0:3]");
    private static final CellType RGB = StructType.numbered(List.of(Atom.CHAR, Atom.CHAR, Atom.CHAR));

    private static Encoder encoder(String format, String json) {
        return Formats.encoder(format, Fixtures.options(json), ArrayOutline.plain(Atom.FLOAT, CUBE, NullSet.NONE));
    }

    /** Three pixels wide and two high, with samples 1 to 18. */
    private static byte[] picture() {
        TiledArray rows = Fixtures.array(
                RGB, "[0:1,0:2]", IntStream.rangeClosed(1, 18).asDoubleStream().toArray());
        return Fixtures.encode(
                Formats.encoder("png", "", ArrayOutline.plain(RGB, Domain.ofExtents(3, 2), NullSet.NONE)), rows, 6);
    }

    @Test
    void formatsGoByNameOrMediaTypeInAnyCase() {
        assertThat(encoder("CSV", "").mediaType()).isEqualTo("text/csv");
        assertThat(encoder("application/json", "").extension()).isEqualTo("json");
        Fixtures.assertRefused(() -> encoder("pgn", ""), ErrorCode.CONVERSION_FAILED, "'pgn'");
        Fixtures.assertRefused(() -> encoder("GIF", ""), ErrorCode.NOT_SUPPORTED, "writing gif", "csv, json, png");
    }

    @Test
    void decodeTellsFormatsByTheirFirstBytes() {
        assertThat(Fixtures.decode(picture(), "gdal", "").stored().cellType()).isEqualTo(RGB);
        Fixtures.assertRefused(
                () -> Fixtures.decode(new byte[] {'G', 'I', 'F', '8', '9', 'a'}, "", ""),
                ErrorCode.NOT_SUPPORTED,
                "reading gif");
        Fixtures.assertRefused(
                () -> Fixtures.decode(new byte[] {'1'}, "", ""), ErrorCode.CONVERSION_FAILED, "basetype");
        Fixtures.assertRefused(() -> Fixtures.decode(new byte[0], "", ""), ErrorCode.CONVERSION_FAILED, "empty");
        Fixtures.assertRefused(
                () -> Fixtures.decode(picture(), "tiff", ""), ErrorCode.CONVERSION_FAILED, "start as a TIFF");
    }

    @Test
    void transposeAndOrderBecomeAnAxisOrder() {
        assertThat(encoder("csv", "").input().axisOrder()).containsExactly(0, 1, 2);
        assertThat(encoder("csv", "order=inner_outer").input().axisOrder()).containsExactly(2, 1, 0);
        assertThat(encoder("csv", "{'transpose':[0,1]}").input().axisOrder()).containsExactly(1, 0, 2);
        assertThat(encoder("csv", "{'transpose':[1,2],'formatParameters':{'order':'inner_outer'}}")
                        .input()
                        .axisOrder())
                .containsExactly(1, 2, 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            csv    | {'coordinate':true}                     | Did you mean coordinates?
            csv    | {'order':'inner_outer'}                 | order is a format parameter
            tiff   | {'nodta':0}                             | Did you mean nodata?
            tiff   | nodta=0                                 | Did you mean the general option nodata?
            tiff   | COMPRES=LZW                             | Did you mean COMPRESS?
            tiff   | {'geoReference':{'crss':'EPSG:4326'}}   | geoReference.crss
            png    | {'colormap':{}}                         | Did you mean colorMap?
            jpeg   | {'formatParameters':{'QUALTY':90}}      | Did you mean QUALITY?
            npy    | {'formatParameters':{'ZLEVEL':9}}       | no option formatParameters.ZLEVEL
            """)
    void anUnknownOptionIsRefused(String format, String options, String advice) {
        Fixtures.assertRefused(() -> encoder(format, options), ErrorCode.CONVERSION_FAILED, advice);
    }

    @Test
    void anUnknownOptionOfDecodeIsRefused() {
        Fixtures.assertRefused(
                () -> Fixtures.decode(picture(), "", "subsetDomian=[0:0,0:0]"),
                ErrorCode.CONVERSION_FAILED,
                "subsetDomain?");
    }

    @Test
    void gdalsOptionsAreKnownInAnyLetterCase() {
        ArrayOutline square = ArrayOutline.plain(Atom.CHAR, Domain.ofExtents(2, 2), NullSet.NONE);
        assertThat(Formats.encoder("tiff", "PREDICTOR=2;interleave=band", square)
                        .extension())
                .isEqualTo("tif");
        Fixtures.assertRefused(
                () -> Formats.encoder("jpeg", "quality=0", square), ErrorCode.CONVERSION_FAILED, "QUALITY", "1 to 100");
    }

    @Test
    void anExportKeepsCoordinatesUnlessItsOptionsChooseTheLayout() {
        assertThat(Formats.losslessOptions("csv", "{\"transpose\": [0, 1]}"))
                .isEqualTo("{\"transpose\":[\"0\",\"1\"],\"faithful\":\"true\",\"coordinates\":\"true\"}");
        assertThat(Formats.losslessOptions("csv", "valueSeparator=|")).contains("\"coordinates\":\"true\"");
        assertThat(Formats.losslessOptions("json", "{\"coordinates\": false}")).contains("\"coordinates\":\"false\"");
        assertThat(Formats.losslessOptions("csv", "dimensionStart=(")).doesNotContain("coordinates");
    }

    @Test
    void aColorMapIsSortedAndGivesCharBands() {
        EncoderInput input = encoder("json", "{'colorMap':{'type':'ramp','colorTable':{'10':[1,2,3],'-2.5':[4,5,6]}}}")
                .input();
        assertThat(input.cellType()).isEqualTo(RGB);
        assertThat(input.colors())
                .contains(new ColorMap(
                        ColorMap.Kind.RAMP,
                        List.of(new ColorMap.Entry(-2.5, List.of(4, 5, 6)), new ColorMap.Entry(10, List.of(1, 2, 3)))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'transpose':[0,3]}                                          | two different axes
            {'transpose':[1]}                                            | two different axes
            {'transpose':[0,0.5]}                                        | whole number
            {'formatParameters':{'ordre':'x'}}                           | Did you mean order?
            {'formatParameters':{'order':'x'}}                           | outer_inner or inner_outer
            {'formatParameters':[]}                                      | an object
            {'formatParameters':{'order':{}}}                            | single value
            {'transpose':[0,1]                                           | not valid JSON
            {} {}                                                        | more text
            {'a':1,'a':2}                                                | Duplicate
            inner_outer                                                  | pairs such as
            {'colorMap':{'colorTable':{'1':[1]}}}                        | colorMap.type
            {'colorMap':{'type':'ramp'}}                                 | colorMap.colorTable
            {'colorMap':{'type':'ramp','colorTable':{'1':[1,2]}}}        | 1, 3 or 4
            {'colorMap':{'type':'ramp','colorTable':{'1':[256]}}}        | from 0 to 255
            {'colorMap':{'type':'ramp','colorTable':{'low':[1]}}}        | in place of a number
            {'colorMap':{'type':'ramp','colorTable':{'1':[1],'1.0':[2]}}}   | repeated
            {'colorMap':{'type':'ramp','colorTable':{'1':[1],'2':[1,2,3]}}} | like those before
            """)
    void aBadOptionIsExplained(String json, String phrase) {
        Fixtures.assertRefused(() -> encoder("csv", json), ErrorCode.CONVERSION_FAILED, phrase);
    }

    @Test
    void aWindowKeepsItsCoordinatesAndIsCutBeforeTransposing() {
        TransposedArray part = Fixtures.decode(
                picture(), "", Fixtures.options("{'subsetDomain':'[1:2,1:1]','variables':[2,0],'transpose':[0,1]}"));
        assertThat(part.stored().domain()).isEqualTo(Domain.parse("[1:1,1:2]"));
        assertThat(part.storedAxes()).containsExactly(0, 1);
        assertThat(Fixtures.csv(part)).isEqualTo("{\"15 13\",\"18 16\"}");
        Fixtures.assertRefused(
                () -> Fixtures.decode(picture(), "", "subsetDomain=[0:1,0:2]"),
                ErrorCode.CONVERSION_FAILED,
                "[0:2,0:1]");
    }

    @Test
    void variablesPickBandsByNumberOnly() {
        assertThat(Fixtures.csv(Fixtures.decode(picture(), "", Fixtures.options("{'variables':[1]}"))))
                .isEqualTo("{2,5,8},{11,14,17}");
        assertThat(Fixtures.decode(picture(), "", Fixtures.options("{'variables':['red']}"))
                        .stored()
                        .cellType())
                .isEqualTo(RGB);
        Fixtures.assertRefused(
                () -> Fixtures.decode(picture(), "", Fixtures.options("{'variables':[3]}")),
                ErrorCode.CONVERSION_FAILED,
                "from 0 to 2");
    }

    @Test
    void filePathsReplacesTheArgument() {
        Workspace workspace = new Fixtures.MemoryWorkspace(Map.of("/a.png", picture()));
        TransposedArray decoded =
                Formats.decode(Bytes.of(new byte[1]), "GDAL", Fixtures.options("{'filePaths':['/a.png']}"), workspace);
        assertThat(decoded.stored().domain().select(decoded.storedAxes())).isEqualTo(Domain.ofExtents(3, 2));
    }
}
