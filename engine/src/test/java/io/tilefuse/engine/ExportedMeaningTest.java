package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Import;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.engine.queries.ZarrFixture;
import io.tilefuse.formats.Formats;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.listing.FileResolver;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.CellMethods;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Times;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a netCDF export says of its cells: units, methods, periods, and the query that made it. */
class ExportedMeaningTest {
    /** The dates are 2003-11-30, 2003-12-01, 2004-01-01, 2004-02-29 and 2004-11-30. */
    private static final String STORE = """
            tas(time=5,lat=2) 1 2 3 4 5 6 7 8 9 10 | units %s | standard_name air_temperature | cell_methods time: point
            time(time=5) 0 1 32 91 366 | units days since 2003-11-30
            lat(lat=2) 0 60 | units degrees_north""";

    @TempDir
    static Path folder;

    private static Fixture fixture;
    private static int files;

    @BeforeAll
    static void open() throws IOException {
        fixture = new Fixture(folder.resolve("db"), Settings.defaults());
        for (List<String> each :
                List.of(List.of("c", "K"), List.of("f", "degF"), List.of("d", "days since 2000-01-01"))) {
            Path store = new ZarrFixture(folder.resolve(each.get(0) + ".zarr")).write(STORE.formatted(each.get(1)));
            fixture.database.importFiles(Import.of(each.get(0), List.of(store)));
        }
    }

    @AfterAll
    static void close() {
        fixture.close();
    }

    private static Path file(String query) throws IOException {
        try (Result result = fixture.database.execute(Request.of(query).withFileAccess(FileAccess.any()))) {
            return Files.write(folder.resolve(files++ + ".nc"), result.get(0).bytes());
        }
    }

    private static String ask(String query) {
        return fixture.ask(Request.of(query).withFileAccess(FileAccess.any()));
    }

    private static Path export(String expression) throws IOException {
        return file("select netcdf(" + expression + ") from c, f, d");
    }

    private static Metadata read(Path path) {
        try (DataFile file = Formats.open(new FileResolver(FileAccess.any())
                .list(List.of(path.toString()), Optional.empty())
                .unpacked(List.of())
                .get(0)
                .location())) {
            return file.read(file.variables().get(0), DataFile.Reading.UNPACKED).metadata();
        }
    }

    private static List<String> bounds(Times times) {
        return LongStream.range(0, times.size()).mapToObj(times::spellBounds).toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sel(c, lat(0))                                  | K
            (float) c                                       | K
            avg_cells(c along time weighted by f)           | K
            max_cells(c along time every year)              | K
            percentile_cells(c, 90 along time)              | K
            stddev_samp(c along time)                       | K
            c - expand(avg_cells(c along time by month), c) | K
            c - avg_cells(c)                                | K
            abs(c - median_cells(c along time))             | K
            avg_cells(c - min_cells(c) along time)          | K
            c max 3.0                                       | K
            c min avg_cells(c along time)                   | K
            coalesce(c, avg_cells(c along lat))             | K
            case when f > 3 then c else null end            | K
            convert_calendar(c, "noleap")                   | K
            max_cells(d along time)                         | days since 2000-01-01
            c - f                                           | ''
            c max f                                         | ''
            case when c > 3 then c else f end               | ''
            c - 273.15                                      | ''
            c * c                                           | ''
            c / c                                           | ''
            sqrt(c)                                         | ''
            c > 3                                           | ''
            (bool) c                                        | ''
            var_pop(c along time)                           | ''
            add_cells(c along time)                         | ''
            count_cells(c > 3 along time)                   | ''
            d - min_cells(d)                                | ''
            stddev_pop(d along time)                        | ''
            """)
    void unitsFollowWhatKeepsThem(String expression, String units) throws IOException {
        assertThat(read(export(expression)).bands().get(0).text(Band.UNITS)).isEqualTo(units);
    }

    @Test
    void anAnomalyIsNoAirTemperature() throws IOException {
        assertThat(read(export("c - avg_cells(c along time)")).bands().get(0).attributes())
                .containsOnlyKeys(Band.UNITS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            max_cells(c along time every month)        | time: point time: maximum
            avg_cells(c along time by season)          | time: point time: mean within years time: mean over years
            add_cells(c along lat)                     | time: point latitude: sum
            avg_cells(c along time)                    | time: point time: mean (from 2003-11-30 to 2004-11-30)
            percentile_cells(c, 90 along time)         | ''
            min_cells(c along time every year), "{\\"dimensions\\": [\\"t\\", \\"y\\"]}" | t: point t: minimum
            """)
    void cellMethodsSayWhatWasDone(String expression, String methods) throws IOException {
        assertThat(read(export(expression)).bands().get(0).text(CellMethods.ATTRIBUTE))
                .isEqualTo(methods);
    }

    @Test
    void periodsAreTheBoundsOfTime() throws IOException {
        String seasons = "avg_cells(c along time every season)";
        assertThat(bounds(read(export(seasons + "[0:1,*:*]"))
                        .axes()
                        .get(0)
                        .times()
                        .orElseThrow()))
                .containsExactly("2003-09-01 to 2003-12-01", "2003-12-01 to 2004-03-01");
        String mixed = "concat " + seasons + "[0:0,*:*] with avg_cells(c along time every month)[1:1,*:*] along 0";
        assertThat(bounds(read(export(mixed)).axes().get(0).times().orElseThrow()))
                .containsExactly("2003-09-01 to 2003-12-01", "2003-12-01 to 2004-01-01");
    }

    @ParameterizedTest
    @ValueSource(strings = {"month", "season", "dayofyear", "hour"})
    void aClimatologyReadsBackAsItWas(String part) throws IOException {
        String means = "avg_cells(c along time by " + part + ")";
        Path file = export(means);
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).contains("climatology", "time_bnds");
        assertThat(read(file).axes().get(0).name()).isEqualTo(part);
        assertThat(ask("select all_cells(n = %s) from c, \"%s\" as n".formatted(means, file)))
                .isEqualTo("t");
    }

    @Test
    void aDimensionOfMonthsCanBeAskedFor() throws IOException {
        Path file = export("avg_cells(c along time by month), \"{\\\"dimensions\\\": [\\\"month\\\", \\\"lat\\\"]}\"");
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).doesNotContain("climatology");
        assertThat(read(file).axes().get(0).coordinates().orElseThrow().describe())
                .isEqualTo("1, 2, 11, 12");
    }

    @Test
    void anotherProgramsClimatologyExpandsOverAllYears() throws IOException {
        String normals = """
                v(time=2) 10 20
                time(time=2) 319 349 | units days since 1990-01-01 | calendar noleap | climatology ends
                ends(time=2,n=2) %s""";
        Path months = new ZarrFixture(folder.resolve("months.zarr")).write(normals.formatted("304 699 334 730"));
        Path seasons = new ZarrFixture(folder.resolve("seasons.zarr")).write(normals.formatted("243 699 334 789"));
        String query = "select csv(expand(n, c)) from c, \"%s\" as n";
        assertThat(ask(query.formatted(months))).isEqualTo("10,20,,,10");
        assertThat(ask(query.formatted(seasons))).isEqualTo("10,20,20,20,10");
    }

    @Test
    void historyHasEachQueryWithoutItsCredentials() throws IOException {
        Path first = file("select netcdf(c) from c where \"https://ann:secret@example.org/a?sig=token\" != \"\"");
        String second = "select netcdf(n * 2) from \"" + first + "\" as n";
        assertThat(read(file(second)).attributes())
                .containsEntry(
                        "history",
                        Attribute.of("Tilefuse: " + second + "\nTilefuse: select netcdf(c) from c where "
                                + "\"https://**********@example.org/a?*********\" != \"\""));
    }

    @Test
    void aLongQueryIsCutShort() throws IOException {
        Metadata meaning = read(file("select netcdf(<[0:39999] 1" + ",1".repeat(39_999) + ">)"));
        assertThat(((Attribute.Texts) meaning.attributes().get("history"))
                        .values()
                        .get(0))
                .hasSizeLessThan(8100)
                .endsWith(" ...");
    }
}
