package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Import;
import io.tilefuse.api.Request;
import io.tilefuse.engine.queries.ZarrFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Monthly and annual files join by their periods, whatever their calendars and stamps. */
class JoinedPeriodsTest {
    private static final String PATTERN = "{model}_*.zarr";

    @TempDir
    Path folder;

    private Fixture fixture;

    @BeforeEach
    void open() {
        fixture = new Fixture(folder.resolve("db"), Settings.defaults());
    }

    @AfterEach
    void close() {
        fixture.close();
    }

    /** @param days since 2001 began */
    private Path file(String name, String calendar, String days, String cells, String... bounds) throws IOException {
        int steps = days.split(" ", -1).length;
        String text = "v(time=%d) %s\ntime(time=%1$d) %s | units days since 2001-01-01 | calendar %s"
                .formatted(steps, cells, days, calendar);
        for (String ends : bounds) {
            text += " | bounds ends\nends(time=%d,n=2) %s".formatted(steps, ends);
        }
        return new ZarrFixture(folder.resolve(name + ".zarr")).write(text);
    }

    private List<String> load(Path... files) {
        return fixture.database.importFiles(Import.of("c", List.of(files))).notes();
    }

    private String ask(String query) {
        return fixture.ask(Request.of(query).withFileAccess(FileAccess.any()));
    }

    private String cells(String expression) {
        return ask("select csv(" + expression + ") from c");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEnsembleHasTheDatesOfItsFirstModel(boolean linked) throws IOException {
        List<Path> files = List.of(
                file("a_1", "standard", "14 45", "1 2"),
                file("b_1", "360_day", "15 45 75", "3 4 5"),
                file("c_1", "noleap", "31 59", "6 7"));
        assertThat(fixture.database
                        .importFiles(Import.of("c", files).withPattern(PATTERN).withLink(linked))
                        .notes())
                .anyMatch(note -> note.contains("joined by their periods") && note.contains("standard"));
        assertThat(cells("c")).isEqualTo("{1,2,},{3,4,5},{,6,7}");
        assertThat(cells("coord(c, time.day)")).isEqualTo("15,15,15");

        fixture.database.importFiles(Import.of("c", List.of(file("b_2", "360_day", "105", "8")))
                .withPattern(PATTERN)
                .withLink(linked));
        assertThat(cells("c")).isEqualTo("{1,2,,},{3,4,5,8},{,6,7,}");
        assertThat(cells("coord(c, time.month)")).isEqualTo("1,2,3,4");
    }

    @Test
    void yearsJoinInPlace() throws IOException {
        file("a_1", "360_day", "359 719", "1 2");
        file("b_1", "standard", "182 547 912", "3 4 5");
        String query = "select csv(%s) from files(\"" + folder + "/*.zarr\", pattern(\"" + PATTERN + "\")) as c";
        assertThat(ask(query.formatted("c"))).isEqualTo("{1,2,},{3,4,5}");
        assertThat(ask(query.formatted("coord(c, time.dayofyear)"))).isEqualTo("360,360,360");
    }

    @Test
    void filesOfOneMonthEachShowTheirStepTogether() throws IOException {
        List<Path> files = List.of(
                file("a_1", "standard", "0", "1"),
                file("a_2", "standard", "31", "2"),
                file("b_1", "standard", "15", "3"),
                file("b_2", "standard", "45", "4"));
        fixture.database.importFiles(Import.of("c", files).withPattern(PATTERN));
        assertThat(cells("c")).isEqualTo("{1,2},{3,4}");
    }

    @Test
    void boundsSayWhichMonthAStampAtItsEndStandsFor() throws IOException {
        List<Path> files = List.of(
                file("a_1", "noleap", "31 59", "1 2", "0 31 31 59"),
                file("b_1", "360_day", "30 60", "3 4", "30 60 60 90"));
        fixture.database.importFiles(Import.of("c", files).withPattern(PATTERN));
        assertThat(cells("c")).isEqualTo("{1,2,},{,3,4}");
        assertThat(cells("coord(c, time.month)")).isEqualTo("1,2,3");
        assertThat(cells("coord(c, time) - 31 * 365")).isEqualTo("31,59,90");
    }

    @Test
    void aMonthIsNotStoredTwiceUnderTwoStamps() throws IOException {
        load(file("a", "standard", "0 31", "1 2"));
        load(file("b", "noleap", "45 74", "2 3"));
        assertThat(cells("c")).isEqualTo("1,2,3");
        assertThat(cells("coord(c, time.day)")).isEqualTo("1,1,1");
        Path other = file("c", "standard", "15 45", "1 9");
        assertThatThrownBy(() -> load(other)).hasMessageContaining("2001-02-01");
    }

    @Test
    void aLoneSceneBetweenTwoOthersIsAStepOfItsOwn() throws IOException {
        load(file("a", "standard", "0", "1"), file("b", "standard", "32", "3"));
        load(file("c", "standard", "16", "2"));
        assertThat(cells("c")).isEqualTo("1,2,3");
    }

    @Test
    void daysOfOtherCalendarsDoNotJoinNorDoMonthsWithYears() throws IOException {
        Path days = file("a", "standard", "0 1", "1 2");
        Path otherDays = file("b", "360_day", "2 3", "3 4");
        Path months = file("c", "standard", "0 31", "1 2");
        Path years = file("d", "noleap", "365 730", "3 4");
        assertThatThrownBy(() -> load(days, otherDays)).hasMessageContaining("calendars differ");
        assertThatThrownBy(() -> load(months, years)).hasMessageContaining("calendars differ");
    }
}
