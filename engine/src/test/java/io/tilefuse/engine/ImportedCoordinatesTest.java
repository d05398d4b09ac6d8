package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.tilefuse.api.Import;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.engine.queries.ZarrFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What files say about when and where their cells are: bounds, forecasts, scalar coordinates and ERA5's habits. */
class ImportedCoordinatesTest {
    private static final String DAYS = " | units days since 2001-01-01";
    private static final String BOUNDED = DAYS + " | bounds time_bnds\n";

    /** The means of January and February, each stamped at its end. */
    private static final String WINTER =
            "v(time=2) 1 2\ntime(time=2) 31 59" + BOUNDED + "time_bnds(time=2,n=2) 0 31 31 59";

    private static final String BARE_WINTER = "v(time=2) 1 2\ntime(time=2) 31 59" + DAYS;
    private static final String MARCH = "v(time=1) 3\ntime(time=1) 90" + BOUNDED + "time_bnds(time=1,n=2) 59 90";

    /** Two rows that reach from the pole to 30 degrees and from there to the other pole, a quarter and the rest of the globe. */
    private static final String ROWS = """
            v(lat=2) 4 0
            lat(lat=2) 40 0 | units degrees_north | bounds lat_bnds
            lat_bnds(lat=2,n=2) 90 30 30 -90""";

    @TempDir
    static Path folder;

    private static Fixture fixture;
    private static int names;

    private String collection = "";

    @BeforeAll
    static void open() {
        fixture = new Fixture(folder.resolve("db"), Settings.defaults());
    }

    @AfterAll
    static void close() {
        fixture.close();
    }

    @BeforeEach
    void beginCollection() {
        collection = "c" + names++;
    }

    private Import request(String... stores) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String variables : stores) {
            files.add(new ZarrFixture(folder.resolve("f_" + names++ + ".zarr")).write(variables));
        }
        return Import.of(collection, files);
    }

    /** Gives the notes of the report. */
    private String load(String... stores) throws IOException {
        return String.join("\n", fixture.database.importFiles(request(stores)).notes());
    }

    private String ask(String expression) {
        return fixture.ask("select " + expression + " from " + collection + " as c");
    }

    private String cells(String expression) {
        return ask("csv(" + expression + ")");
    }

    private double number(String expression) {
        return Double.parseDouble(ask(expression));
    }

    @Test
    void aStepBelongsToThePeriodOfItsMiddle() throws IOException {
        load(MARCH, WINTER);
        assertThat(cells("coord(c, time.month)")).isEqualTo("1,2,3");
        assertThat(cells("coord(flip c[1:2] along 0, time.month)")).isEqualTo("3,2");
        assertThat(cells("add_cells(c along time every season)")).isEqualTo("3,3");
        assertThat(cells("c - expand(avg_cells(c along time by season), c)")).isEqualTo("-0.5,0.5,0");
        assertThat(cells("sel(c, time(\"2001-02\":*))")).isEqualTo("2,3");
        assertThat(number("sel(c, time(\"2001-02\"))")).isEqualTo(2);
        assertThat(number("sel(c, time(\"2001-02-03\"))")).isEqualTo(2);
        assertThat(number("sel(c, time(\"2001-02-01T00:00\"))")).as("a stamp").isEqualTo(1);
        assertThat(number("sel(c, time(\"2001-03\" nearest))")).isEqualTo(3);
        assertThatThrownBy(() -> ask("sel(c, time(\"2001-04\"))")).hasMessageContaining("nothing at 2001-04");
        fixture.ask("delete from " + collection + " along time before \"2001-02\"");
        assertThat(cells("coord(c, time.month)")).isEqualTo("2,3");
    }

    @Test
    void aScalarTimeHasBoundsToo() throws IOException {
        String month = "v(x=1) 1 | coordinates time\ntime() %2$d" + BOUNDED + "time_bnds(n=2) %1$d %2$d";
        load(month.formatted(0, 31), month.formatted(31, 59));
        assertThat(cells("coord(c, time.month)")).isEqualTo("1,2");
    }

    @Test
    void anArrayWithoutBoundsTakesThemFromTheSameFiles() throws IOException {
        load(BARE_WINTER);
        assertThat(cells("coord(c, time.month)")).isEqualTo("2,3");
        assertThat(load(WINTER)).contains("taken its cell bounds");
        assertThat(cells("coord(c, time.month)")).isEqualTo("1,2");
        assertThat(cells("c")).isEqualTo("1,2");
    }

    @Test
    void stepsWithoutBoundsEndAtTheirStampsIfAllOthersDo() throws IOException {
        load(BARE_WINTER);
        assertThat(load(MARCH)).contains("no bounds, the first at 2001-02-01");
        assertThat(cells("coord(c, time.month)")).isEqualTo("1,2,3");
    }

    @Test
    void oneStampForOtherPeriodsNeitherJoinsNorPairs() throws IOException {
        String later = WINTER.replace("0 31 31 59", "31 59 59 90");
        String days = WINTER.replace("0 31 31 59", "30 31 58 59");
        assertThatThrownBy(() -> load(WINTER, days)).hasMessageContaining("2001-01-01 to 2001-02-01");
        assertThatThrownBy(() -> load(WINTER, later)).as("two Februaries").hasMessageContaining("different cells");
        load(WINTER);
        String first = collection;
        beginCollection();
        load(later);
        assertThatThrownBy(() -> fixture.ask("select a - b from " + first + " as a, " + collection + " as b"))
                .hasMessageContaining("different periods");
    }

    @ParameterizedTest
    @ValueSource(strings = {"climatology", "bounds"})
    void aClimatologyGoesByItsStamps(String link) throws IOException {
        load("v(time=2) 1 2\ntime(time=2) 15 45" + DAYS + " | " + link + " b\nb(time=2,n=2) 0 1126 31 1154");
        assertThat(cells("coord(c, time.month)")).isEqualTo("1,2");
    }

    @Test
    void oneMonthOfManyYearsGoesByItsStamp() throws IOException {
        load("v(time=1) 1\ntime(time=1) 380" + BOUNDED + "time_bnds(time=1,n=2) 0 396");
        assertThat(cells("coord(c, time.month)")).isEqualTo("1");
    }

    @Test
    void absoluteDatesHaveBoundsToo() throws IOException {
        load(
                "v(time=1) 1\ntime(time=1) 20010201 | units day as %Y%m%d.%f | bounds b\nb(time=1,n=2) 20010131.5 20010201");
        assertThat(cells("coord(c, time.hour)")).isEqualTo("18");
    }

    @Test
    void snapshotsGoByTheirStamps() throws IOException {
        load(WINTER.replaceFirst("\n", " | cell_methods time: point\n"));
        assertThat(cells("coord(c, time.month)")).isEqualTo("2,3");
    }

    @Test
    void boundsFromAnotherEpochAreLeftOut() throws IOException {
        assertThat(load(WINTER.replace("0 31 31 59", "900 931 931 959"))).contains("time_bnds do not fit");
        assertThat(cells("coord(c, time.year)")).isEqualTo("2001,2001");
    }

    @Test
    void statedBoundsGiveAreasAndHoldPoints() throws IOException {
        load(ROWS);
        assertThat(number("avg_cells(c weighted by area)")).isCloseTo(1, within(1e-12));
        assertThat(number("sel(c, lat(25))")).isZero();
        assertThat(number("sel(c, lat(85))")).isEqualTo(4);
    }

    @Test
    void theCellAtTheSeamMayHaveBoundsOnBothSides() throws IOException {
        load("v(lon=3) 6 0 0\nlon(lon=3) 0 90 240 | units degrees_east | bounds b\nb(lon=3,n=2) 330 30 30 160 160 330");
        assertThat(number("avg_cells(c weighted by area)")).isCloseTo(1, within(1e-12));
    }

    @ParameterizedTest
    @ValueSource(strings = {"netcdf", "zarr"})
    void exportsKeepBounds(String format) throws IOException {
        load(WINTER.replace("v(time=2) 1 2", ROWS.replace("v(lat=2) 4 0", "v(time=2,lat=2) 4 0 8 0")));
        Path file = folder.resolve("export." + format);
        try (Result result = fixture.database.execute(
                Request.of("select encode(c, \"" + format + "\") from " + collection + " as c"))) {
            Files.write(file, result.get(0).bytes());
        }
        beginCollection();
        fixture.database.importFiles(Import.of(collection, List.of(file)));
        assertThat(number("avg_cells(sel(c, time(\"2001-02\")) weighted by area)"))
                .isCloseTo(2, within(1e-12));
    }

    @Test
    void forecastsAreDatedByTheirValidTime() throws IOException {
        String run = " | units hours since 2001-01-01 | standard_name forecast_reference_time\n";
        String period = " | units hours | standard_name forecast_period\n";
        assertThat(load(
                        "step() 6" + period + "time() 0" + run + "v(x=1) 1 | coordinates time step",
                        "step(step=2) 12 18" + period + "time() 0" + run + "v(step=2,x=1) 2 3 | coordinates time",
                        "time(time=2) 12 24" + run + "valid_time(time=2) 24 36 | units hours since 2001-01-01\n"
                                + "v(time=2,x=1) 4 5 | coordinates valid_time"))
                .contains("valid time");
        assertThat(cells("coord(c, time.hour)")).isEqualTo("6,12,18,0,12");
        assertThat(cells("c[*:*,0]")).isEqualTo("1,2,3,4,5");
    }

    @Test
    void validTimesDoNotJoinAnArrayOfRuns() throws IOException {
        String run = "time(time=1) %d" + DAYS + " | standard_name forecast_reference_time\n";
        String valid = "v(time=1) 1 | coordinates valid_time\nvalid_time(time=1) %d" + DAYS;
        load(run.formatted(0) + "v(time=1) 1");
        load(run.formatted(1) + valid.formatted(1));
        assertThatThrownBy(() -> load(run.formatted(2) + valid.formatted(3))).hasMessageContaining("by their runs");
        assertThat(cells("coord(c, time.day)")).isEqualTo("1,2");
    }

    @Test
    void aTimeIsNotAddedBesideItsRoundedSelf() throws IOException {
        String hours = "v(time=2) 1 2\ntime(time=2) %d %d | units seconds since 2001-01-01";
        load(hours.formatted(3628, 7172));
        assertThatThrownBy(() -> load(hours.formatted(3600, 7200)))
                .hasMessageContaining("rounded to 2001-01-01T01:00:28");
        load(hours.formatted(10_800, 14_400));
        assertThat(cells("c")).isEqualTo("1,2,1,2");
    }

    @Test
    void runsWithSeveralPeriodsEachAreTold() throws IOException {
        assertThat(load("""
                        v(time=2,step=2) 1 2 3 4
                        time(time=2) 0 1 | units days since 2001-01-01 | standard_name forecast_reference_time
                        step(step=2) 6 12 | units hours | standard_name forecast_period""")).contains("on which the forecasts began");
    }

    @Test
    void levelsAreNoStepsOfOneSeries() throws IOException {
        String file = "v(time=1) 7 | coordinates level\nlevel() %d | units hPa\ntime(time=1) %d" + DAYS;
        assertThatThrownBy(() -> load(file.formatted(850, 0), file.formatted(500, 1)))
                .hasMessageContaining("level 500 hPa");
        assertThat(load(file.formatted(850, 0), file.formatted(850, 1))).contains("scalar coordinates");
        assertThatThrownBy(() -> load(file.formatted(500, 2))).hasMessageContaining(collection + " is at 850 hPa");
        beginCollection();
        fixture.database.importFiles(
                request(file.formatted(850, 0), file.formatted(500, 0)).withPattern("f_{member}.zarr"));
        assertThat(ask("sdom(c)")).isEqualTo("[0:1,0:0]");
        assertThat(fixture.database.describe(collection).toString()).doesNotContain("850");
    }

    @Test
    void era5HasDatesAsDigitsAndTwoVersions() throws IOException {
        load(
                "v(date=1) 1\ndate(date=1) 20231201",
                "v(date=3,expver=2) NaN 2 9 3 4 NaN\ndate(date=3) 20240101 20240201 20240301\nexpver(expver=2) 5 1");
        assertThat(cells("c")).isEqualTo("1,2,3,4");
        assertThat(cells("add_cells(c along time every year)")).isEqualTo("1,9");
    }

    @Test
    void theReportTellsWhatIsOddOrLost() throws IOException {
        assertThat(load("""
                        v(time=2,lon=2) 1 2 3 4 | coordinates lat depth
                        time(time=2) 1 1 | units days since 2001-01-01 | bounds gone
                        lon(lon=2) 0 360
                        lat(time=2,lon=2) 1 2 3 4
                        depth(lon=2) 5 6"""))
                .contains(
                        "2001-01-02 more than once", "round the globe", "no lat", "not kept: depth", "gone are not in");
    }
}
