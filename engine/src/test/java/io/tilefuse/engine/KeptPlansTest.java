package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A query that is sent again may skip planning, and must answer as if it had not. */
class KeptPlansTest {
    private Fixture db;

    @BeforeEach
    void open(@TempDir Path folder) {
        db = new Fixture(folder, Settings.defaults());
        db.store("line", "LongSet1", "<[0:2] 1, 2, 3>");
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void followsCellsDomainsAndMembers() {
        String query = "select add_cells(a * 2) from line as a";
        assertThat(List.of(db.ask(query), db.ask(query))).containsOnly("12");
        db.ask("update line as a set a[1:3] assign <[1:3] 10, 20, 30>");
        assertThat(db.ask(query)).isEqualTo("122");
        db.ask("insert into line values <[0:0] 4>");
        assertThat(db.ask(query)).isEqualTo("122\n8");
        db.ask("drop collection line");
        assertThatThrownBy(() -> db.ask(query)).hasMessageContaining("line");
        db.store("line", "FloatSet1", "<[0:0] 0.25f>");
        assertThat(db.ask(query)).isEqualTo("0.5");
    }

    @Test
    void followsTheLayoutOfAnArrayThatHasNoTiles() {
        db.store("holes", "LongSet1", "extend(<[0:0] 1>, [0:9])[5:9]");
        String query = "select dbinfo(h) from holes as h";
        assertThat(db.ask(query)).doesNotContain("regular");
        db.ask("update holes tiling regular [0:1]");
        assertThat(db.ask(query)).contains("regular");
    }

    @Test
    void followsAConditionThatPicksAnotherArray() {
        db.ask("insert into line values <[0:0] 9>");
        String query = "select add_cells(a) from line as a where a[0] = $1";
        assertThat(db.ask(Request.of(query, 1))).isEqualTo("6");
        assertThat(db.ask(Request.of(query, 9))).isEqualTo("9");
    }

    @Test
    void takesNoArgumentFromAnEarlierRequest() {
        String query = "select add_cells(a * $1) from line as a";
        assertThat(db.ask(Request.of(query, 2))).isEqualTo("12");
        assertThat(db.ask(Request.of(query, 3))).isEqualTo("18");
        assertThatThrownBy(() -> db.ask(query)).hasMessageContaining("$1");
    }

    @Test
    void seesATransactionsOwnWritesAndOnlyWhileItLasts() {
        String query = "select add_cells(a * 2) from line as a";
        assertThat(db.ask(query)).isEqualTo("12");
        try (Session session = db.database.session()) {
            session.execute(Request.of("begin")).close();
            session.execute(Request.of("update line as a set a[0:0] assign <[0:0] 100>"))
                    .close();
            try (Result own = session.execute(Request.of(query))) {
                assertThat(own.get(0).text()).isEqualTo("210");
            }
            assertThat(db.ask(query)).isEqualTo("12");
        }
        assertThat(db.ask(query)).isEqualTo("12");
    }
}
