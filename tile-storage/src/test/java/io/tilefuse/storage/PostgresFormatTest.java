package io.tilefuse.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.StorageException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.jdbc.Schema;
import io.tilefuse.storage.jdbc.Sql;
import io.tilefuse.storage.location.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Tiles and pages are the same bytes as in a folder, whose fixture has every kind. The tables around them differ. */
@EnabledIfSystemProperty(named = Schemas.PROPERTY, matches = ".+")
class PostgresFormatTest {
    private static final Path FIXTURES = Path.of("src/test/resources/fixtures");
    private static final Domain DOMAIN = Domain.parse("[0:3,0:3]");

    @TempDir
    Path folder;

    static List<Path> dumps() throws IOException {
        try (Stream<Path> files = Files.list(FIXTURES)) {
            return files.sorted().toList();
        }
    }

    @Test
    void thePresentFormatHasADump() {
        assertThat(FIXTURES.resolve("format-" + Schema.FORMAT.replaceAll("\\D", "") + ".sql"))
                .exists();
    }

    @ParameterizedTest
    @MethodSource("dumps")
    void aDumpOpensWholeAndTakesWrites(Path dump) throws IOException, SQLException {
        execute(Files.readString(dump)
                .replace("fixture_", Schemas.prefix(folder))
                .replace("URL_1", Schemas.store(folder, 1).url().orElseThrow()));
        try (Store store = Schemas.open(folder, 0)) {
            store.attachStore(Schemas.store(folder, 1));
            try (Snapshot snapshot = store.snapshot()) {
                assertThat(CellSamples.read(CellSamples.first(snapshot, "c")))
                        .hasSize(16)
                        .allSatisfy((point, cell) -> assertThat(cell).isEqualTo(10 * point.get(0) + point.get(1)));
            }
            CellSamples.commit(
                    store,
                    change -> CellSamples.write(
                            change.insert("c", Atom.LONG, DOMAIN, CellSamples.regular("[0:1,0:1]")),
                            (point, channel) -> point.get(0)));
            assertThat(store.stores())
                    .extracting(each -> store.sizeOf(each).tiles())
                    .containsExactly(4L, 4L);
            assertThat(store.check(() -> {}).problems()).isEmpty();
        }
    }

    @Test
    void aNewerFormatIsRefusedAndNoRowIsTouched() throws SQLException {
        Location newer = Schemas.store(folder, 0);
        try (Store store = Schemas.open(folder, 0)) {
            CellSamples.commit(store, change -> change.createCollection("c", "GreySet"));
        }
        execute("UPDATE tilefuse SET format = 'Tilefuse database, format 99'");
        List<String> before = rows();

        try (Store other = Store.open(Schemas.store(folder, 1), 0, Duration.ZERO)) {
            List<ThrowingCallable> uses = List.of(
                    () -> Store.open(newer, 0, Duration.ZERO),
                    () -> Store.exists(newer),
                    () -> Store.compact(newer, Duration.ZERO),
                    () -> other.addStore(newer),
                    () -> other.attachStore(newer));
            uses.forEach(use -> assertThatThrownBy(use)
                    .isInstanceOf(StorageException.class)
                    .hasMessageContainingAll("format 99", "a later one"));
        }
        assertThat(rows()).isNotEmpty().isEqualTo(before);
    }

    private void execute(String statements) throws SQLException {
        try (Connection connection = CellSamples.backDoor(Schemas.store(folder, 0));
                Statement sql = connection.createStatement()) {
            sql.execute(statements);
        }
    }

    /** Each row of store 0, with the transaction that wrote it. */
    private List<String> rows() throws SQLException {
        try (Connection sql = CellSamples.backDoor(Schemas.store(folder, 0))) {
            List<String> rows = new ArrayList<>();
            String tables = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema ORDER BY 1";
            for (String table : Sql.query(sql, row -> row.getString(1), tables)) {
                rows.add(table);
                rows.addAll(Sql.query(
                        sql, row -> row.getString(1), "SELECT concat(xmin, t) FROM " + table + " t ORDER BY 1"));
            }
            return rows;
        }
    }
}
