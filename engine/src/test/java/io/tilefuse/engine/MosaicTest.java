package io.tilefuse.engine;

import static io.tilefuse.engine.ZarrScene.DEGREES;
import static io.tilefuse.engine.ZarrScene.at;
import static io.tilefuse.engine.ZarrScene.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Import;
import io.tilefuse.api.ImportReport;
import io.tilefuse.api.Overlap;
import io.tilefuse.api.Request;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.Folders;
import io.tilefuse.model.axes.ListedNumbers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of mosaics, of regridding on the way in, and of STAC items. */
class MosaicTest {
    @TempDir
    static Path home;

    private static Fixture fixture;
    private static int tests;

    @TempDir
    Path folder;

    private final String name = "c" + tests++;

    @BeforeAll
    static void open() {
        fixture = new Fixture(home, Settings.defaults());
    }

    @AfterAll
    static void close() {
        fixture.close();
    }

    private Path write(String file, ZarrScene scene) {
        return scene.writeTo(folder.resolve(file + ".zarr"));
    }

    private Import of(Path... files) {
        return Import.of(name, List.of(files));
    }

    private static ImportReport run(Import files) {
        return fixture.database.importFiles(files);
    }

    private String ask(String select, String from) {
        return fixture.ask(Request.of("select " + select + " from " + from).withFileAccess(FileAccess.within(folder)));
    }

    private String json(String expression, String source) {
        return ask("encode(" + expression + ", \"json\")", source + " as c");
    }

    private String cells() {
        return json("c", name);
    }

    @Test
    void aLaterSceneThatDiffersNeedsARuleOrReplaceAndItsMissingCellsNeverWin() {
        run(of(write("a", at(0, 0, row(1, 2, 3, 0), row(5, 6, 7, 8)))));
        Path later = write("b", at(0, 1, row(20, 0, 40), row(6, 7, 8)).reversed(true, false));
        Path wider = write("c", at(0, 1, row(20, 0, 40, 50), row(6, 7, 8, 9)));

        assertThatThrownBy(() -> run(of(later))).hasMessageContainingAll("b.zarr differs", "--replace", "--overlap");
        assertThat(run(of(later).withReplace(true)).replaced()).isOne();
        assertThat(cells()).isEqualTo("[[1,20,3,40],[5,6,7,8]]");
        assertThat(run(of(wider)).added()).isOne();
        assertThat(run(of(write("d", at(-1, -1, row(9, 9), row(9, 9)))).withOverlap(Overlap.FIRST))
                        .added())
                .isOne();
        assertThat(cells()).isEqualTo("[[9,9,null,null,null,null],[9,1,20,3,40,50],[null,5,6,7,8,9]]");
    }

    @ParameterizedTest
    @CsvSource({"FIRST, '[[1,2,3,30,40]]'", "LAST, '[[1,10,3,30,40]]'"})
    void theNameDecidesWhicheverFileIsImportedFirst(Overlap rule, String right) {
        Path a = write("a", at(0, 0, row(1, 2, 3, 0), row(1, 1, 1, 1)));
        Path b = write("b", at(0, 1, row(10, 0, 30, 40), row(1, 1, 1, 1)));
        run(of(b));
        run(of(a).withOverlap(rule));
        assertThat(json("c[0:0,*:*]", name)).isEqualTo(right);

        assertThat(run(of(a)).skipped()).isOne();
        assertThat(run(of(b)).skipped()).isOne();
        assertThat(json("c[0:0,*:*]", name)).isEqualTo(right);
    }

    @Test
    void rawIsRememberedOnlyFromTheFirstImport() {
        String packed = ",'scale_factor':0.5";
        run(of(write("a", at(0, 0, row(2, 4), row(2, 4)).with(packed))));
        run(of(write("b", at(0, 2, row(3, 4), row(3, 4)))).withRaw(true));
        run(of(write("c", at(0, 4, row(10, 12), row(10, 12)).with(packed))));
        assertThat(json("c[0,*:*]", name)).isEqualTo("[1,2,3,4,5,6]");
    }

    @Test
    void scenesMayLieFurtherApartThanOneWriteHasTiles() {
        int far = 300_000;
        Path a = write("a", at(0, 0, row(1, 2), row(3, 4)));
        Path b = write("b", at(far, far, row(5, 6), row(7, 8)));
        run(of(a, b).withTiling("regular [0:7,0:7]"));
        assertThat(run(of(a, b, write("c", at(0, far, row(9, 9), row(9, 9))))).skipped())
                .isEqualTo(2);
        assertThat(json("c[0:1,%d:*]".formatted(far), name)).isEqualTo("[[9,9],[9,9]]");
        assertThat(json("c[%d:*,%1$d:*]".formatted(far), name)).isEqualTo("[[5,6],[7,8]]");
    }

    @Test
    void aWindowOfALinkOpensOnlyTheScenesUnderItAndOneInPlaceComparesOnlyThose() throws IOException {
        write("a", at(0, 0, row(1, 2), row(3, 4)));
        write("b", at(0, 2, row(5, 6), row(7, 8)));
        write("c", at(0, 3, row(60, 9), row(8, 9)));
        String files = "\"" + folder + "\"";

        assertThat(json("c[*:*,0:1]", files)).isEqualTo("[[1,2],[3,4]]");
        assertThatThrownBy(() -> json("c", files))
                .hasMessageContainingAll(
                        "b.zarr and", "c.zarr have different cells at y 4499985, x 500105", "overlap(last)");
        run(of(folder).withLink(true).withOverlap(Overlap.LAST));
        assertThat(json("c[0,*:*]", name)).isEqualTo("[1,2,5,60,9]");
        run(of(folder).withLink(true).withOverlap(Overlap.FIRST));
        assertThat(json("c[0,*:*]", name)).isEqualTo("[1,2,5,6,9]");
        Folders.delete(folder.resolve("c.zarr"));
        assertThat(json("c[*:*,0:2]", name)).isEqualTo("[[1,2,5],[3,4,7]]");
        assertThatThrownBy(this::cells).hasMessageContaining("c.zarr");
    }

    @Test
    void coordinatesThatWereFloatsJoinFarApart() {
        for (int first : new int[] {0, 2000}) {
            double[] centres = IntStream.range(first, first + 4)
                    .mapToDouble(n -> (float) (100.005 + 0.01 * n))
                    .toArray();
            ZarrScene scene = ZarrScene.of(DEGREES, 0, 1, 1, row(1, 2, 3, first + 4));
            write(
                    "s" + first,
                    new ZarrScene(
                            scene.cells(),
                            scene.y(),
                            new ListedNumbers(Atom.DOUBLE, centres),
                            DEGREES,
                            scene.chunk(),
                            ""));
        }
        // The step of four floats is too unsure to count two thousand cells by.
        assertThatThrownBy(() -> run(of(folder))).hasMessageContaining("--step");
        double[] centres = IntStream.range(0, 400)
                .mapToDouble(n -> (float) (100.005 + 0.01 * n))
                .toArray();
        ZarrScene wide = ZarrScene.of(DEGREES, 0, 1, 1, ZarrScene.filled(1, 400, (y, x) -> x + 1));
        write(
                "s0",
                new ZarrScene(
                        wide.cells(), wide.y(), new ListedNumbers(Atom.DOUBLE, centres), DEGREES, wide.chunk(), ""));
        run(of(folder));
        assertThat(ask("sdom(c)", name + " as c")).isEqualTo("[0:0,0:2003]");
        assertThat(json("sel(c, x(120.035))", name)).isEqualTo("[2004]");
    }

    @Test
    void globesFromZeroAndFromTheDateLineAreRefusedUntilAGridIsNamed() {
        write("a_20200101", ZarrScene.of(DEGREES, 0, 90, 90, row(1, 2, 3, 4), row(5, 6, 7, 8)));
        write("b_20200102", ZarrScene.of(DEGREES, -180, 90, 90, row(30, 40, 10, 20), row(70, 80, 50, 60)));
        Import both = of(folder).withPattern("*_{time}.zarr");

        assertThatThrownBy(() -> run(both)).hasMessageContainingAll("differ along x", "--like", "--crs and --step");
        run(both.withStep(90, 90));
        assertThat(json("c[*:*,0,*:*]", name)).isEqualTo("[[1,2,3,4],[10,20,30,40]]");
    }

    @Test
    void scenesOnBothSidesOfTheDateLineComeTogether() {
        write("a", ZarrScene.of(DEGREES, 178, 2, 1, row(1, 2), row(1, 2)));
        write("b", ZarrScene.of(DEGREES, -180, 2, 1, row(3, 4), row(3, 4)));
        run(of(folder).withStep(1, 2));
        assertThat(cells()).isEqualTo("[[1,2,3,4]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"nearest", "bilinear", "average", "mode"})
    void aFileIsRegriddedAsRegridDoesIt(String method) {
        Path scene = write(
                "scene",
                at(0, 0, ZarrScene.filled(30, 40, (y, x) -> (y * 7 + x) % 11)).inChunks(7, 9));
        Path model = write(
                "model",
                ZarrScene.of(DEGREES, -75.05, 40.653, 0.0007, new int[25][135]).reversed(true, false));
        run(Import.of(name + "model", List.of(model)));
        String right = ask(
                "encode(regrid(c, like(m), " + method + "), \"json\")",
                "\"" + scene + "\" as c, " + name + "model as m");

        assertThat(right).containsPattern("null,[1-9]").containsPattern("\\d,null");
        assertThat(json("c", "files(\"%s\", like(\"%s\"), method(%s))".formatted(scene, model, method)))
                .isEqualTo(right);
        run(of(scene).withLike(name + "model").withMethod(method).withLink(true));
        assertThat(cells()).isEqualTo(right);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNamedGridIsRememberedAndGrows(boolean link) {
        Path first = write("a", at(0, 0, row(1, 3), row(5, 7)));
        run(of(first).withStep(60, 60).withMethod("average").withLink(link));
        fixture.ask("alter collection %s rename to %1$sx".formatted(name));
        Path west = write(
                "b", ZarrScene.of(ZarrScene.UTM, 499_880, 4_500_000, 20, ZarrScene.filled(3, 3, (y, x) -> 10 + x)));

        assertThat(run(Import.of(name + "x", List.of(first, west)).withLink(link))
                        .skipped())
                .isOne();
        assertThat(json("c", name + "x")).isEqualTo("[[11,null,4]]");
    }

    @Test
    void aModelIsRememberedOnceItIsGoneAndFilesBesideItAreLeftOut() {
        run(Import.of(name + "model", List.of(write("model", at(0, 0, new int[2][4])))));
        run(of(write("a", ZarrScene.of(ZarrScene.UTM, 499_940, 4_500_000, 60, row(1, 2), row(3, 4))))
                .withLike(name + "model"));
        fixture.ask("drop collection " + name + "model");
        Path far = write("far", at(50, 50, row(1, 2), row(3, 4)));

        assertThatThrownBy(() -> run(of(far))).hasMessageContaining("beside the grid");
        assertThat(run(of(far, write("b", at(1, 3, row(7, 8), row(9, 9))))).notes())
                .anyMatch(note -> note.contains("beside the grid") && note.contains("far.zarr"));
        assertThat(cells()).isEqualTo("[[2,2,null,null],[2,2,null,7]]");
    }

    @Test
    void aRememberedPatternGivesWayToFilesThatHoldTheirOwnTimes() throws IOException {
        ZarrSeries.of(IntStream.of(0), 2, 1, 2, 2).writeTo(folder.resolve("run_2004.zarr"));
        ZarrSeries.of(IntStream.of(1), 2, 1, 2, 2).writeTo(folder.resolve("later/other.zarr"));
        run(of(folder.resolve("run_2004.zarr")).withPattern("run_{time:yyyy}.zarr"));
        assertThat(run(of(folder.resolve("later"))).added()).isOne();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            crs("EPSG:3857")         | crs(...) needs the size of a cell
            method(cubic)            | method(...) needs a grid
            step(1), method(cubik)   | there is no method cubik
            step(0)                  | step(...) takes a number above 0
            step(1e-9)               | in the units of the CRS
            overlap(middle)          | takes first, last or error
            like(a), step(1)         | names a whole grid
            like(nowhere)            | nowhere
            step(1), step(2)         | takes step once
            """)
    void mistakesInOptionsAreNamed(String options, String message) {
        Path scene = write("a", at(0, 0, row(1, 2), row(3, 4)));
        assertThatThrownBy(() -> json("c", "files(\"" + scene + "\", " + options + ")"))
                .hasMessageContaining(message);
    }

    private static String item(int day, String red, String statement) {
        return ("{'type':'Feature','properties':{'datetime':'2020-01-0%dT12:00:00.5+02:00'},'assets':{'red':{'href':'%s',%s},"
                        + "'scl-mask':{'href':'mask.zarr'},'thumbnail':{'href':'gone.jpg'}}}")
                .formatted(day, red, statement);
    }

    private Path items(String... items) throws IOException {
        return Files.writeString(
                folder.resolve("items.json"),
                ("{'type':'FeatureCollection','features':[" + String.join(",", items) + "]}").replace('\'', '"'));
    }

    @Test
    void stacAssetsAreFieldsWhoseScaleCountsOnce() throws IOException {
        write("mask", at(0, 0, row(4, 9), row(4, 4)));
        write("plain", at(0, 0, row(10, 99), row(0, 30)));
        write("packed", at(0, 0, row(10, 99), row(0, 30)).with(",'scale_factor':0.5"));
        String first = item(1, "./plain.zarr", "'raster:bands':[{'nodata':99,'scale':0.5,'offset':-1}]");
        String files = "\""
                + items(
                        first,
                        item(2, "packed.zarr", "'bands':[{'raster:scale':0.5}]"),
                        item(3, "packed.zarr", "'nodata':30"))
                + "\"";
        String red = "[[[4,null],[null,14]],[[5,49.5],[null,15]],[[5,49.5],[null,null]]]";

        assertThat(json("c.red", files)).isEqualTo(red);
        assertThat(json("c.scl_mask[*:*,0,1]", files)).isEqualTo("[9,9,9]");
        assertThat(json("c[0,*:*,*:*]", "files(" + files + ", variable(\"red\"), raw)"))
                .isEqualTo("[[10,null],[null,30]]");
        assertThat(run(of(folder.resolve("items.json")).withLink(true))
                        .axes()
                        .get(0)
                        .toString())
                .contains("2020-01-01T10:00:00.5");
        assertThat(json("c.red", name)).isEqualTo(red);

        // The files are as they were, but the item is not.
        run(of(items(first.replace("-1", "1"))).withLink(true));
        assertThat(json("c.red[*:*,0,0]", name)).isEqualTo("[6,5,5]");
        assertThat(json("c.red[*:*,0,0]", files)).isEqualTo("[6]");
    }

    @Test
    void aPageOfASearchIsNeverTakenForTheWholeInSilence() throws IOException {
        write("plain", at(0, 0, row(1, 2), row(3, 4)));
        Path last = Files.move(items(item(2, "plain.zarr", "'nodata':2")), folder.resolve("page2.json"));
        String page = "{'type':'FeatureCollection','numberMatched':%d,'links':[{'rel':'next'}],'features':[%s]}"
                .replace('\'', '"');
        String item = item(1, "plain.zarr", "'nodata':1").replace('\'', '"');
        String files = "files(\"" + folder + "/page*.json\", variable(\"red\"))";

        Path first = Files.writeString(folder.resolve("page1.json"), page.formatted(3, item));
        assertThatThrownBy(() -> json("c", files)).hasMessageContaining("page1.json is one page of a search");
        assertThat(run(of(first, last).withVariables(List.of("red"))).notes())
                .anyMatch(note -> note.contains("one page of a search"));

        Files.writeString(first, page.formatted(2, item));
        assertThat(json("c[*:*,0,0]", files)).isEqualTo("[null,1]");
    }

    @Test
    void laterItemsGiveTheAssetsThatTheFirstDid() throws IOException {
        write("plain", at(0, 0, row(1, 2), row(3, 4)));
        run(of(items(item(2, "plain.zarr", "'nodata':1"))).withVariables(List.of("red")));
        run(of(items(item(1, "plain.zarr", "'nodata':2"))));
        assertThat(json("c[*:*,0,*:*]", name)).isEqualTo("[[1,null],[null,2]]");
    }
}
