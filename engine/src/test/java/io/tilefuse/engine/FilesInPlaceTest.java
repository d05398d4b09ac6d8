package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import io.tilefuse.engine.statement.DatabaseNeed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Statements that name files in their {@code from} clause. */
class FilesInPlaceTest {
    @TempDir
    Path folder;

    private RainDays days;
    private Fixture fixture;

    @BeforeEach
    void open() throws IOException {
        days = new RainDays(folder.resolve("days"));
        days.writeEach(1, 2, 3);
        fixture = new Fixture(folder.resolve("db"), Settings.defaults());
    }

    @AfterEach
    void close() {
        fixture.close();
    }

    private String ask(String statement, Object... arguments) {
        return fixture.ask(Request.of(statement.replace("DAYS", days.source()), arguments)
                .withFileAccess(FileAccess.within(folder)));
    }

    @Test
    void filesAreReadWhereverCollectionsAre() {
        ask("select d into copy from DAYS as d");
        ask("update copy as c set c assign c + d from DAYS as d");
        ask("insert into copy values d * 3 from DAYS as d tiling regular [0:0,0:1,0:2]");

        assertThat(ask("select csv(c[*:*,0,0] - d[*:*,0,0]) from copy as c, DAYS as d"))
                .isEqualTo("1,2,3\n2,4,6");
        assertThat(ask("select add_cells(sel(d, time(\"2004-01-02\"))) from DAYS as d where avg_cells(d) > 0"))
                .isEqualTo("202");
    }

    @Test
    void aParameterIsOnlyAPath() throws IOException {
        String name = "a\" as c, \"b -- [1].csv";
        Files.writeString(folder.resolve(name), "7,8\n");

        assertThat(ask("select add_cells(c) from $1 as c", name)).isEqualTo("15");
        assertThat(ask("select sdom(c) from files($2, pattern($1)) as c", RainDays.PATTERN, "days/*-0[12].csv"))
                .isEqualTo("[0:1,0:1,0:2]");
        assertThatThrownBy(() -> ask("select c from $1 as c", 5)).hasMessageContaining("$1 must be a string");
    }

    @Test
    void eachQuerySeesTheFilesAsTheyAre() throws IOException {
        String query = "select add_cells(d[*:*,0,0]) from DAYS as d";
        assertThat(ask(query)).isEqualTo("6");
        days.write(2, 9);
        assertThat(ask(query)).isEqualTo("13");
        Files.delete(days.file(1));
        assertThat(ask(query)).isEqualTo("12");
        Files.writeString(days.file(3), "3,20,30\n4");
        assertThatThrownBy(() -> ask(query)).hasMessageContaining(days.file(3).toString());
    }

    @Test
    void aDatabaseReadsNoFileUnlessTheRequestAllowsIt() {
        assertThatThrownBy(() -> fixture.ask("select d from " + days.source() + " as d"))
                .hasMessageContaining("switched off");
    }

    @Test
    void withoutADatabaseNothingCanBeStored() {
        try (Database files = Database.ofFiles();
                Session session = files.session();
                Result result = session.execute(
                        "select add_cells(d) from $1 as d", days.file(1).toString())) {
            assertThat(result.get(0).text()).isEqualTo("201");
            assertThat(files.collections()).isEmpty();
            assertThatThrownBy(() -> session.execute("select d into copy from " + days.source() + " as d"))
                    .hasMessageContaining("no database is open");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    select (c) - 1 from "a.nc" as c, files($1) d | NONE
                    explain select (RGBPixel) c FROM"a.nc" c     | NONE
                    select c from daily/*.nc as c                | NONE
                    select (Pixel) c from "a.nc" as c            | TYPES
                    select (Pixel) -c from "a.nc" as c           | TYPES
                    select c from "a.nc" as c, normal as n       | CERTAIN
                    select c into d from "a.nc" as c             | CERTAIN
                    select f from files as f                     | CERTAIN
                    select 1 -- from "a.nc"                      | CERTAIN
                    """)
    void theTextTellsWhetherADatabaseIsNeeded(String text, DatabaseNeed need) {
        assertThat(DatabaseNeed.of(text)).isEqualTo(need);
    }
}
