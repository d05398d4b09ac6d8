package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.Control;
import io.tilefuse.api.Description;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Import;
import io.tilefuse.api.Request;
import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.engine.view.ArrayViews;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What {@code views.rasql} cannot show: caches, limits, files, descriptions and backups. */
@Timeout(60)
class StoredViewsTest {
    @TempDir
    Path folder;

    private Fixture db;

    @BeforeEach
    void open() {
        db = new Fixture(folder.resolve("db"), Costly.everything(Settings.defaults()));
        db.store("ramp", "DoubleSet1", "marray x in [0:99] values (double) x[0] tiling regular [0:9]");
        db.ask("create view scaled as select ramp * 2 as twice units \"m\" from ramp");
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void keptPlansAndResultsFollowEveryChange() {
        db.ask("create view outer_one as select s + 1 from scaled as s");
        ArrayViews maps = db.database.runner().newArrayViews();
        Set<String> versions = new HashSet<>();
        Consumer<String> expect = sum -> {
            for (int again = 0; again < 2; again++) {
                assertThat(db.ask("select add_cells(v) from outer_one as v")).isEqualTo(sum);
                try (ArrayView map =
                        maps.openMap(Request.of("select v from outer_one as v")).orElseThrow()) {
                    assertThat(versions.add(map.version())).isEqualTo(again == 0);
                }
            }
        };
        expect.accept("10000");
        db.ask("create or replace view scaled as select ramp * 4 from ramp");
        expect.accept("19900");
        db.ask("update ramp set ramp assign <[0:0] 25d>");
        expect.accept("20000");
        db.ask("drop view scaled");
        db.ask("select ramp into scaled from ramp");
        expect.accept("5075");
    }

    @Test
    void aTrimOfAViewReadsOnlyItsTiles() {
        assertThat(db.total("tiles read", "select s[15:24] from scaled as s")).isEqualTo(2);
        assertThat(db.ask("explain select s[15:24] from scaled as s")).contains("ramp in the view scaled");
    }

    /** Each view reads the one before twice, at two places, and has as long a chain of operations as it may. */
    @Test
    void twentyViewsMayStandOnOneAnother() {
        db.ask("create view v1 as select ramp from ramp");
        IntFunction<String> next =
                n -> "create view v%d as select shift(a[1:*], [-1]) + b[0:%d] * 0%s from v%d a, v%4$d b"
                        .formatted(n, 100 - n, " + 0".repeat(490), n - 1);
        IntStream.rangeClosed(2, 20).mapToObj(next).forEach(db::ask);
        assertThat(db.ask("select v[0] from v20 as v")).isEqualTo("19");
        assertThatThrownBy(() -> db.ask(next.apply(21))).hasMessageContaining("at most 20 views");

        db.ask("create or replace view v1 as select scaled from scaled");
        assertThatThrownBy(() -> db.ask("select v[0] from v20 as v")).hasMessageContaining("at most 20 views");
        assertThatThrownBy(() -> db.ask("select v[0] from v10, v20 as v")).hasMessageContaining("at most 20 views");
    }

    @Test
    void aQueryPastTheLimitsOfAViewIsNotStored() {
        assertThatThrownBy(() -> db.ask("create view v as select ramp" + " + 1".repeat(600) + " from ramp"))
                .hasMessageContaining("at most 500 operations");
        assertThatThrownBy(() -> db.ask("create view v as select ramp" + " ".repeat(100_000) + "from ramp"))
                .hasMessageContaining("at most 100,000 characters");
        assertThatThrownBy(() -> db.ask("create view v as select ramp units \"\0\" from ramp"))
                .hasMessageContaining("U+0000");
        assertThat(db.database.collections()).extracting(Description::name).containsExactly("ramp", "scaled");
    }

    @Test
    void aViewOfFilesHasTheAccessOfItsReader() throws IOException {
        Path own = Files.createDirectory(folder.resolve("o\"w\\n \uD83C\uDF0D"));
        Path other = Files.createDirectory(folder.resolve("other"));
        Files.writeString(own.resolve("grid.csv"), "1,2\n3,4\n");
        Files.writeString(other.resolve("grid.csv"), "10,20\n30,40\n");
        Request create = Request.of(
                "create view g as select a + b units \"\uD83C\uDF0D\" from \"grid.csv\" a, files(\"g*.csv\", raw) b");
        assertThatThrownBy(() -> db.ask(create)).hasMessageContaining("10007");
        db.ask(create.withFileAccess(FileAccess.within(own)));

        Request sum = Request.of("select add_cells(g) from g");
        assertThat(db.ask(sum.withFileAccess(FileAccess.any(other)))).isEqualTo("20");
        assertThatThrownBy(() -> db.ask(sum)).hasMessageContaining("10007");
        assertThatThrownBy(() -> db.ask(sum.withFileAccess(FileAccess.within(other))))
                .hasMessageContaining("10007");
        assertThatThrownBy(() -> db.database.describe("g")).hasMessageContaining("10007");

        Files.writeString(own.resolve("grid.csv"), "10,2\n3,4\n");
        assertThat(db.ask(sum.withFileAccess(FileAccess.within(own)))).isEqualTo("38");
    }

    @Test
    void aViewIsListedAndDescribed() {
        String query = "select ramp * 2 as twice units \"m\" from ramp";
        assertThat(db.database.collections()).extracting(Description::query).containsExactly("", query);
        assertThat(db.ask("select v from RAS_VIEWS as v")).isEqualTo("CREATE VIEW scaled AS " + query + "\0");
        Description.Array array = db.database.describe("scaled").arrays().get(0);
        assertThat(array.domain()).isEqualTo("[0:99]");
        assertThat(array.bands()).containsExactly(new Description.Band("twice", "double", Map.of("units", "m")));

        db.ask("drop collection ramp");
        assertThat(db.database.collections()).extracting(Description::name).containsExactly("scaled");
        assertThatThrownBy(() -> db.database.describe("scaled")).hasMessageContaining("there is no collection ramp");
    }

    @Test
    void neitherAnImportNorAReaderWritesAView() throws IOException {
        Path file = Files.writeString(folder.resolve("grid.csv"), "1,2\n3,4\n");
        assertThatThrownBy(() -> db.database.importFiles(Import.of("scaled", List.of(file))))
                .hasMessageContaining("scaled is a view");
        for (String write : List.of("drop view scaled", "create view v as select ramp from ramp")) {
            assertThatThrownBy(() -> db.ask(Request.of(write).withReadOnly(true)))
                    .hasMessageContaining("may only read");
        }
    }

    @Test
    void aViewOutlastsClosingAndIsBackedUp() throws IOException {
        db.close();
        db = new Fixture(folder.resolve("db"), Settings.defaults());
        ByteArrayOutputStream backup = new ByteArrayOutputStream();
        db.database.backup(backup, new Control());
        try (Fixture copy = new Fixture(folder.resolve("copy"), Settings.defaults())) {
            copy.database.restore(new ByteArrayInputStream(backup.toByteArray()));
            assertThat(copy.ask("select s[21] from scaled as s")).isEqualTo("42");
        }
    }
}
