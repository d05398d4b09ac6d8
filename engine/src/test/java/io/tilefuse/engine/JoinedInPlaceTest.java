package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Import;
import io.tilefuse.api.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that a query reads in place join as an import joins them. */
class JoinedInPlaceTest {
    @TempDir
    Path folder;

    private Fixture fixture;

    @BeforeEach
    void open() {
        fixture = new Fixture(folder.resolve(".db"), Settings.defaults());
    }

    @AfterEach
    void close() {
        fixture.close();
    }

    private String inPlace(String select) {
        return fixture.ask(Request.of("select " + select + " from \"" + folder + "/*.zarr\" as c")
                .withFileAccess(FileAccess.within(folder)));
    }

    @Test
    void stepsMayInterleaveRunBackwardsAndRepeat() throws IOException {
        ZarrSeries.of(IntStream.of(0, 2, 4, 6, 8), 5, 3, 2, 5).writeTo(folder.resolve("a.zarr"));
        ZarrSeries.of(IntStream.of(7, 5, 3, 1), 5, 4, 5, 3).writeTo(folder.resolve("b.zarr"));
        ZarrSeries.of(IntStream.of(7, 8, 9, 10), 5, 3, 4, 4).writeTo(folder.resolve("c.zarr"));
        fixture.database.importFiles(Import.of("c", List.of(folder)));

        assertThat(inPlace("encode(c[*:*,1,2], \"csv\")"))
                .isEqualTo("3,1003,2003,3003,4003,5003,6003,7003,8003,9003,10003");
        for (String select : List.of("c", "c[3:9,1:4,2:3]", "median_cells(c along time)", "scale(c, [0:3,0:1,0:8])")) {
            assertThat(inPlace(select)).isEqualTo(fixture.ask("select " + select + " from c"));
        }
    }

    @Test
    void filesThatOverlapAndDifferAreRefusedWhereverTheQueryLooks() throws IOException {
        ZarrSeries.of(IntStream.of(0, 1), 2, 1, 2, 2).writeTo(folder.resolve("a.zarr"));
        ZarrSeries.of(IntStream.of(1, 2), 2, 1, 2, 2).writeTo(folder.resolve("b.zarr"));
        Files.write(folder.resolve("b.zarr/v/0.0.0"), new byte[16]);

        assertThatThrownBy(() -> inPlace("c[0,0,0]"))
                .hasMessageContainingAll("a.zarr and", "b.zarr have different cells at time 2004-01-02");
    }

    @Test
    void damageShowsOnlyWhereAQueryLooksAndNamesItsFile() throws IOException {
        ZarrSeries.of(IntStream.range(0, 4), 2, 1, 2, 2).writeTo(folder.resolve("a.zarr"));
        Files.write(folder.resolve("a.zarr/v/2.0.0"), new byte[3]);

        assertThat(inPlace("add_cells(c[0:1,*:*,*:*])")).isEqualTo("4008");
        assertThatThrownBy(() -> inPlace("add_cells(c)")).hasMessageContaining("a.zarr");
    }
}
