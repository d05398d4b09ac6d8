package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.Control;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a program has left open must not outlast the thing that it has closed. */
class ClosingTest {
    private static final String ENDLESS =
            "select add_cells(marray x in [0:999999,0:999999] values sin(x[0] + x[1] * 0.5))";
    private static final String LARGE = "select marray x in [0:2999,0:2999] values 1c";

    @Test
    void aResultClosesItsStreams(@TempDir Path folder) throws IOException {
        try (Database database = Database.open(folder)) {
            InputStream cells;
            try (Result result = database.execute(LARGE)) {
                cells = result.get(0).open();
                assertThat(cells.read()).isOne();
            }
            assertThatThrownBy(cells::read).hasMessage("the stream is closed");
        }
    }

    @Test
    void aDatabaseStopsItsStatements(@TempDir Path folder) {
        Database database = Database.open(folder);
        Control control = new Control();
        try (Result unread = database.execute(LARGE)) {
            Future<Result> endless = CompletableFuture.supplyAsync(
                    () -> database.execute(Request.of(ENDLESS).withControl(control)));
            while (control.progress() == 0 && !endless.isDone()) {
                Thread.yield();
            }
            database.close();

            assertThatThrownBy(endless::get).cause().hasMessageContaining("the database was closed");
            assertThatThrownBy(unread.get(0)::bytes).hasMessageContaining("the database was closed");
            assertThatThrownBy(() -> database.execute("select 1")).hasMessage("the database is closed");
            assertThatThrownBy(database::collections).hasMessage("the database is closed");
        }
    }
}
