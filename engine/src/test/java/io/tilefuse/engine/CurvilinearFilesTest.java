package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.Control;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Import;
import io.tilefuse.api.Request;
import io.tilefuse.api.type.Atom;
import io.tilefuse.engine.queries.ZarrFixture;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.model.mesh.Degrees;
import io.tilefuse.model.mesh.Mesh;
import io.tilefuse.model.mesh.MeshOutline;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the places of a curvilinear grid come from files, and last in a database. */
class CurvilinearFilesTest {
    private static final Path WRF = Path.of("../formats/src/test/resources/io/tilefuse/formats/netcdf/wrf1.nc");

    /** In the cell of the second row and the first column, unless the grid has moved. */
    private static final String POINT = "sel(c, point(10.6 51.1))";

    @TempDir
    static Path folder;

    private static Fixture fixture;

    @BeforeAll
    static void open() {
        fixture = new Fixture(folder.resolve("db"), Settings.defaults());
    }

    @AfterAll
    static void close() {
        fixture.close();
    }

    /** Two by two cells, which are ten times the day plus 0 to 3. */
    private static Path day(String series, int day, int south, String listed) throws IOException {
        return new ZarrFixture(folder.resolve(series).resolve(day + ".zarr"))
                .write("""
                v(time=1,j=2,i=2) %1$d0 %1$d1 %1$d2 %1$d3 | coordinates %4$s
                time(time=1) %1$d | units days since 2001-01-01
                %5$s(j=2,i=2) 10 11 10.5 11.5
                lat(j=2,i=2) %2$d %2$d %3$d %3$d""".formatted(day, south, south + 1, listed, listed.split(" ", 2)[0]));
    }

    private static Path day(String series, int day, int south) throws IOException {
        return day(series, day, south, "lon lat");
    }

    private static String ask(String expression, String source) {
        return fixture.ask(Request.of("select " + expression + " from " + source + " as c")
                .withFileAccess(FileAccess.within(folder)));
    }

    private static String quoted(Path path) {
        return '"' + path.toString() + '"';
    }

    @Test
    void aFolderOfWrfHasFilesWithoutEndings() throws IOException {
        Path run = Files.createDirectory(folder.resolve("run"));
        Files.copy(WRF, run.resolve("wrfout_d01_2020-02-27_18:30:00"));
        Files.writeString(run.resolve("README"), "A run.");
        Files.createSymbolicLink(run.resolve("RRTM_DATA"), run.resolve("gone"));
        fixture.database.importFiles(Import.of("wrf", List.of(run)).withVariables(List.of("T2")));
        assertThat(ask("sel(c, time(\"2020-02-29T18:30\"), point(13.2 51.9))", "wrf"))
                .isEqualTo("223");
    }

    @Test
    void theGridOutlastsItsFileInPlaceAndInALink() throws IOException {
        for (int day = 1; day <= OpenFiles.MOST_KEPT + 2; day++) {
            day("long", day, 50);
        }
        fixture.database.importFiles(
                Import.of("linked", List.of(folder.resolve("long"))).withLink(true));
        assertThat(ask(POINT + "[33]", quoted(folder.resolve("long")))).isEqualTo("342");
        assertThat(ask(POINT + "[33]", "linked")).isEqualTo("342");
    }

    @Test
    void theGridOutlastsAppendsAndABackup(@TempDir Path other) throws IOException {
        ByteArrayOutputStream backup = new ByteArrayOutputStream();
        try (Fixture first = new Fixture(other.resolve("first"), Settings.defaults());
                Fixture second = new Fixture(other.resolve("second"), Settings.defaults())) {
            first.database.importFiles(Import.of("grown", List.of(day("grown", 2, 50))));
            first.database.importFiles(Import.of("grown", List.of(day("grown", 1, 50))));
            first.database.backup(backup, new Control());
            second.database.restore(new ByteArrayInputStream(backup.toByteArray()));
            assertThat(second.ask("select csv(" + POINT + ") from grown as c")).isEqualTo("12,22");
            assertThat(first.database.check(new Control()).problems()).isEmpty();
        }
    }

    @Test
    void filesInOtherPlacesJoinOnlyOnAnotherGrid() throws IOException {
        List<Path> files = List.of(day("nest", 1, 50), day("nest", 2, 51));
        assertThatThrownBy(() -> fixture.database.importFiles(Import.of("nest", files)))
                .hasMessageContaining("other latitudes and longitudes");
        fixture.database.importFiles(
                Import.of("nest", files.subList(0, 1)).withCrs("EPSG:4326").withStep(0.25, 0.25));
        fixture.database.importFiles(Import.of("nest", files.subList(1, 2)));
        assertThat(ask("csv(sel(c, point(10.4 51.1)))", "nest")).isEqualTo("12,20");
        fixture.database.importFiles(Import.of("model", files.subList(0, 1)));
        fixture.database.importFiles(Import.of("alike", files).withLike("model").withMethod("bilinear"));
        assertThat(ask("csv(round(10 * sel(c, point(10.4 51))))", "alike")).isEqualTo("120,205");
    }

    @Test
    void aCollectionWithoutPlacesTakesFilesThatHaveThem() throws IOException {
        fixture.database.importFiles(Import.of("bare", List.of(day("bare", 1, 50, "depth lat"))));
        assertThat(fixture.database
                        .importFiles(Import.of("bare", List.of(day("bare", 2, 50))))
                        .notes())
                .anyMatch(note -> note.contains("the collection has none"));
        assertThat(ask("csv(c[*:*,1,0])", "bare")).isEqualTo("12,22");
    }

    @Test
    void theRowsOfASwathKeepTheirTimes() throws IOException {
        Path swath = new ZarrFixture(folder.resolve("swath.zarr")).write("""
                v(line=2,pixel=2) 0 1 2 3 | coordinates time lon lat
                time(line=2) 0 1 | units days since 2001-01-01
                lon(line=2,pixel=2) 10 11 10.5 11.5
                lat(line=2,pixel=2) 50 50 51 NaN""");
        fixture.database.importFiles(Import.of("swath", List.of(swath)));
        assertThat(ask("sel(c, point(11 50))", "swath")).isEqualTo("1");
        assertThat(ask("csv(coord(sel(c, time(\"2001-01-02\")), lon))", "swath"))
                .isEqualTo("10.5,nan");
        assertThat(ask("csv(max_cells(c along time every month))", "swath")).isEqualTo("{2,3}");
        assertThat(ask("encode(c, \"json\", \"{\\\"coordinates\\\": true}\")", "swath"))
                .contains("\"data\":[[50.0,50.0],[51.0,null]]");
    }

    @Test
    void largeGridsThatDifferInOneCellDoNotJoin() throws IOException {
        int side = 400;
        for (int day = 1; day <= 2; day++) {
            int moved = day == 1 ? -1 : side + 7;
            new ZarrFixture(folder.resolve("large").resolve(day + ".zarr")).write("""
                    v(time=1,j=%1$d,i=%1$d) %3$s | coordinates lon lat
                    time(time=1) %2$d | units days since 2001-01-01
                    lon(j=%1$d,i=%1$d) %3$s
                    lat(j=%1$d,i=%1$d) %4$s""".formatted(
                            side,
                            day,
                            numbers(side * side, n -> n % side),
                            numbers(side * side, n -> n == moved ? 80 : n / side / 8)));
        }
        assertThatThrownBy(() -> fixture.database.importFiles(Import.of("large", List.of(folder.resolve("large")))))
                .hasMessageContaining("other latitudes and longitudes");
    }

    private static String numbers(int count, IntUnaryOperator value) {
        return IntStream.range(0, count).map(value).mapToObj(Integer::toString).collect(Collectors.joining(" "));
    }

    @Test
    void windowsOfAxesWithoutCoordinatesPairByPosition() throws IOException {
        fixture.database.importFiles(Import.of("stencil", List.of(day("stencil", 1, 50))));
        String slope = "c[*:*,1:1,*:*] - c[*:*,0:0,*:*]";
        assertThat(ask("csv(" + slope + ")", "stencil")).isEqualTo("{{2,2}}");
        assertThat(ask("csv(c[0,*:*,1:1] + c[0,*:*,0:0])", "stencil")).isEqualTo("{21},{25}");
        String longer = slope + " + c[*:*,0:0,*:*]";
        for (String each : List.of(slope, longer, "c[*:*,0:0,*:*] + (" + slope + ")", "(" + longer + ")[0,1,*:*]")) {
            assertThatThrownBy(() -> ask("coord(" + each + ", lat)", "stencil")).hasMessageContaining("no axis");
        }
        String other = quoted(day("staggered", 1, 60)) + " as d, stencil";
        assertThat(ask("csv(coord((" + slope + ") * d[*:*,0:0,*:*], lat))", other))
                .isEqualTo("{60,60}");
        assertThat(ask("csv(coord(c[0,1:1,*:*] - without_coordinates(c[0,0:0,*:*]), lat))", "stencil"))
                .isEqualTo("{51,51}");
        ask(slope + " into slopes", "stencil");
        assertThat(ask("encode(c, \"csv\", \"{\\\"coordinates\\\": true}\")", "slopes"))
                .startsWith("time,j,i,v\n");
    }

    @Test
    void aTableHasThePlacesAndAGeoTiffIsRefused() throws IOException {
        String file = quoted(day("table", 1, 50));
        String table = "encode(%s, \"csv\", \"{\\\"coordinates\\\": true}\")";
        assertThat(ask(table.formatted("flip c[0,*:*,*:*] along j"), file).lines())
                .containsExactly("j,i,lon,lat,v", "0,0,10.5,51,12", "0,1,11.5,51,13", "1,0,10,50,10", "1,1,11,50,11");
        assertThat(ask(table.formatted("c[0,*:*,1]"), file).lines())
                .containsExactly("j,lon,lat,v", "0,11,50,11", "1,11.5,51,13");
        assertThatThrownBy(() -> ask("encode(c[0,*:*,*:*], \"tiff\")", file))
                .hasMessageContaining("cannot hold the places");
    }

    @Test
    void anotherProcessGetsTheNumbers() throws IOException, ClassNotFoundException {
        Mesh mesh = new Mesh(
                new MeshOutline(2, 3, true, "lon", "lat"),
                part -> Degrees.of(Atom.FLOAT, 6 * part.perCell(), n -> n + part.number()));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(mesh);
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            assertThat(((Mesh) in.readObject()).digest()).isEqualTo(mesh.digest());
        }
    }
}
