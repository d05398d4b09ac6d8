package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.Control;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Import;
import io.tilefuse.api.ImportReport;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Collections that keep only an index of their files. Each test ends with a check of the database. */
class LinkedCollectionTest {
    private static final String SERIES = "select csv(r[*:*,0,0]) from rain as r";

    @TempDir
    Path folder;

    private RainDays days;
    private Fixture fixture;

    @BeforeEach
    void open() throws IOException {
        days = new RainDays(folder.resolve("days"));
        days.writeEach(2, 4, 6);
        fixture = new Fixture(folder.resolve("db"), Settings.defaults());
        fixture.database.importFiles(linking(days.folder()).withPattern(RainDays.PATTERN));
    }

    @AfterEach
    void close() {
        try {
            assertThat(fixture.database.check(new Control()).problems()).isEmpty();
        } finally {
            fixture.close();
        }
    }

    private static Import linking(Path... files) {
        return Import.of("rain", List.of(files)).withLink(true);
    }

    private List<Long> link(Import request) {
        ImportReport report = fixture.database.importFiles(request);
        return List.of((long) report.added(), (long) report.replaced(), (long) report.skipped());
    }

    @Test
    void linkingAgainAddsNewFilesAndTakesInChangedOnes() throws IOException {
        assertThat(fixture.ask(SERIES)).isEqualTo("2,4,6");
        days.writeEach(1, 5, 7);
        days.write(4, 44);

        assertThat(link(linking(days.folder()).withDryRun(true))).containsExactly(3L, 1L, 2L);
        assertThat(link(linking(days.file(7)))).containsExactly(1L, 0L, 0L);
        assertThat(link(linking(days.folder()))).containsExactly(2L, 1L, 3L);
        assertThat(link(linking(days.folder()))).containsExactly(0L, 0L, 6L);
        assertThat(fixture.ask(SERIES)).isEqualTo("1,2,44,5,6,7");
        assertThat(fixture.database.describe("rain").arrays().get(0).files()).isEqualTo(6);
    }

    @Test
    void aChangedFileFailsOnlyTheQueriesThatMeetIt() throws IOException {
        String sum = "select add_cells(r[%s,0,0]) from rain as r";
        assertThat(fixture.ask(sum.formatted("0:2"))).isEqualTo("12");

        days.write(6, 7);
        assertThatThrownBy(() -> fixture.ask(sum.formatted("0:2")))
                .hasMessageContainingAll(days.file(6).toString(), "--link");
        assertThat(fixture.ask(sum.formatted("0:1"))).isEqualTo("6");

        Files.delete(days.file(2));
        assertThatThrownBy(() -> fixture.ask(sum.formatted("0:1")))
                .hasMessageContaining(days.file(2).toString());

        assertThat(fixture.database.importFiles(linking(days.file(6))).notes())
                .anyMatch(note -> note.contains("no longer exist")
                        && note.contains(days.file(2).toString()));
        assertThat(fixture.ask(SERIES)).isEqualTo("4,7");
    }

    @Test
    void changedFilesBringTheirOwnCellType() throws IOException {
        for (int day : List.of(2, 4, 6)) {
            Files.writeString(days.file(day), "4.5,20,30\n40,50,60\n");
        }
        link(linking(days.folder()));
        String wide = fixture.ask("select r from rain as r");
        days.writeEach(2, 4, 6);
        link(linking(days.folder()));

        assertThat(fixture.ask("select r from rain as r"))
                .isEqualTo(fixture.ask(
                        Request.of("select r from " + days.source() + " as r").withFileAccess(FileAccess.any())))
                .isNotEqualTo(wide);
    }

    @Test
    void theFilesOfADiskThatIsNotMountedAreNotDropped() throws IOException {
        RainDays disk = new RainDays(folder.resolve("disk"));
        disk.writeEach(8);
        link(linking(disk.folder()));

        Path away = Files.move(disk.folder(), folder.resolve("away"));
        assertThatThrownBy(() -> link(linking(days.folder())))
                .hasMessageContainingAll(disk.folder() + ", which", "--replace");
        Files.createDirectory(disk.folder());
        assertThatThrownBy(() -> link(linking(days.folder()))).hasMessageContaining("missing or empty");

        Files.delete(disk.folder());
        Files.move(away, disk.folder());
        assertThat(fixture.ask(SERIES)).isEqualTo("2,4,6,8");
    }

    @Test
    void otherOptionsNeedReplace() {
        Import numbered = linking(days.file(2), days.file(6)).withPattern("*-{day:number}.csv");
        assertThatThrownBy(() -> link(numbered)).hasMessageContaining("--replace");

        link(numbered.withReplace(true));
        assertThat(fixture.ask("select add_cells(sel(r, day(6))) from rain as r"))
                .isEqualTo("206");
    }

    @Test
    void itsCellsCannotBeChanged() {
        for (String statement : List.of(
                "update rain as r set r assign r + 1",
                "update rain tiling regular [0:0,0:1,0:2]",
                "insert into rain values r from rain as r",
                "select r into rain from rain as r",
                "delete from rain along time before \"2004-01-03\"")) {
            assertThatThrownBy(() -> fixture.ask(statement)).hasMessageContaining("rain is linked to files");
        }
        assertThatThrownBy(() -> link(linking(days.folder()).withLink(false)))
                .hasMessageContaining("rain is linked to files");

        fixture.ask("select r + 1 into rain replace from rain as r");
        assertThat(fixture.ask(SERIES)).isEqualTo("3,5,7");
        assertThatThrownBy(() -> link(linking(days.folder()))).hasMessageContaining("cells of its own");
    }

    @Test
    void aReaderIsCheckedThoughTheResultIsCached() throws IOException {
        Request request = Request.of("select add_cells(r) from rain as r");
        FileAccess elsewhere = FileAccess.within(Files.createDirectory(folder.resolve("other")));

        assertThat(fixture.ask(request.withFileAccess(FileAccess.within(days.folder()))))
                .isEqualTo("612");
        assertThatThrownBy(() -> fixture.ask(request.withFileAccess(elsewhere))).hasMessageContaining("data folder");
    }

    @Test
    void aTransactionKeepsTheIndexThatItBeganWith() throws IOException {
        try (Session session = fixture.database.session()) {
            session.begin();
            days.writeEach(1);
            link(linking(days.folder()));
            session.execute("select r into copy from rain as r").close();
            session.commit();

            session.begin();
            session.execute("drop collection rain").close();
            session.rollback();
        }
        assertThat(fixture.ask(SERIES.replace("rain", "copy"))).isEqualTo("2,4,6");
        assertThat(fixture.ask(SERIES)).isEqualTo("1,2,4,6");
    }

    @Test
    void anIndexOfSeveralPagesSurvivesMaintenance() throws IOException {
        days.writeEach(IntStream.rangeClosed(7, 100).toArray());
        link(linking(days.folder()));
        String series = fixture.ask(SERIES);
        fixture.ask("alter collection rain rename to wet");
        ByteArrayOutputStream backup = new ByteArrayOutputStream();
        fixture.database.backup(backup, new Control());
        fixture.ask("drop collection wet");
        assertThat(fixture.database.check(new Control()).problems()).isEmpty();
        fixture.close();

        try (Database restored = Database.open(folder.resolve("restored"))) {
            restored.restore(new ByteArrayInputStream(backup.toByteArray()));
        }
        Database.compact(folder.resolve("restored"));
        fixture = new Fixture(folder.resolve("restored"), Settings.defaults());

        try (Result result = fixture.database.execute(SERIES.replace("rain", "wet"))) {
            assertThat(result.get(0).text()).isEqualTo(series).endsWith("99,100");
        }
    }

    @Test
    void aStoreWhoseStampProvesNothingIsKnownByItsHeader() throws IOException {
        WeatherStores stores = new WeatherStores(folder.resolve("stores"), WeatherStores.SIDE);
        stores.write(1, 10);
        // A loop of links cannot be walked, which leaves the stamp as open as too many files would.
        Files.createSymbolicLink(stores.store(1).resolve("rain/loop"), Path.of("."));
        Import request = Import.of("wet", List.of(stores.store(1)))
                .withVariables(List.of("rain"))
                .withLink(true);
        String first = "select (long) w[0,0,0] from wet as w";
        link(request);
        assertThat(fixture.ask(first)).isEqualTo("10");

        for (List<String> edit :
                List.of(List.of("time/.zattrs", "2004", "2005"), List.of("rain/.zarray", "<f4", "<i4"))) {
            Path document = stores.store(1).resolve(edit.get(0));
            Files.writeString(document, Files.readString(document).replace(edit.get(1), edit.get(2)));
            assertThatThrownBy(() -> fixture.ask(first)).hasMessageContainingAll("day1.zarr has changed", "--link");
            assertThat(link(request)).containsExactly(0L, 1L, 0L);
            assertThat(fixture.ask(first)).isNotEmpty();
        }
    }

    @Test
    void aQueryIsAdvisedInItsOwnWords() {
        WeatherStores stores = new WeatherStores(folder.resolve("stores"), WeatherStores.SIDE);
        stores.write(1, 10);
        Request query = Request.of("select sdom(w) from \"" + stores.store(1) + "\" as w")
                .withFileAccess(FileAccess.any());
        assertThatThrownBy(() -> fixture.ask(query))
                .hasMessageContaining("variable(...)")
                .hasMessageNotContaining("--variable");
    }
}
