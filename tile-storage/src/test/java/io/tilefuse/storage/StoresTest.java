package io.tilefuse.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.StorageException;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.jdbc.Sql;
import io.tilefuse.storage.location.Location;
import io.tilefuse.storage.location.StoreAddress;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** A database over three stores in PostgreSQL, of which the last is behind a network that can fail. */
@EnabledIfSystemProperty(named = Schemas.PROPERTY, matches = ".+")
class StoresTest extends StoreFixture {
    private static final CellSamples.Content NOISE = (point, channel) -> (long) new Random(point.hashCode()).nextInt();

    @TempDir
    Path elsewhere;

    private Relay network;
    private StoreAddress last;
    private Map<List<Long>, Long> cells;

    /** With no cache, so that each read goes to a store. */
    @Override
    Store newStore() {
        return Schemas.open(folder, 0);
    }

    @BeforeEach
    void fill() throws IOException {
        network = new Relay();
        store.addStore(Schemas.store(folder, 1));
        last = store.addStore(network.to(Schemas.store(folder, 2)));
        create("LongSet", "[0:23,0:23]", CellSamples.regular("[0:5,0:5]"), NOISE);
        cells = cells(store);
    }

    @AfterEach
    void disconnect() throws IOException {
        store.close();
        network.close();
    }

    private static Map<List<Long>, Long> cells(Store of) {
        try (Snapshot snapshot = of.snapshot()) {
            return CellSamples.read(CellSamples.first(snapshot, "c"));
        }
    }

    private static List<Long> tilesByStore(Store of) {
        of.collectGarbage();
        return of.stores().stream().map(address -> of.sizeOf(address).tiles()).toList();
    }

    private void assertNamesTheStore(Runnable step) {
        assertThatThrownBy(step::run)
                .isInstanceOf(StorageException.class)
                .hasMessageContaining(last.toString())
                .hasMessageNotContaining("password");
    }

    @Test
    void aNewStoreGetsItsShareOfWhatIsWrittenNext() {
        assertThat(tilesByStore(store)).containsExactly(6L, 5L, 5L);
        try (Store other = Schemas.open(folder, 0)) {
            assertThat(other.addStore(Schemas.store(folder, 3)).number()).isEqualTo(3);
        }
        assertThat(cells(store)).isEqualTo(cells);
        commit(change -> CellSamples.write(
                change.retile(CellSamples.first(change.base(), "c"), CellSamples.regular("[0:5,0:5]")), NOISE));
        assertThat(tilesByStore(store)).containsExactly(4L, 4L, 4L, 4L);
    }

    @Test
    void aStoreThatIsDownIsNamedAndLosesNothing() throws SQLException {
        try (Transaction transaction = store.begin()) {
            network.cut();
            assertNamesTheStore(() -> cells(store));
            assertNamesTheStore(() -> store.check(() -> {}));
            assertNamesTheStore(
                    () -> commit(change -> update(change, "[0:23,0:23]", (point, channel) -> point.get(0))));
            try (Change change = transaction.change()) {
                update(change, "[0:23,0:23]", (point, channel) -> point.get(1));
                assertNamesTheStore(change::commit);
            }
            assertNamesTheStore(() -> tilesByStore(store));
            network.mend();
            try (Change change = transaction.change()) {
                change.register("after", Optional.of(""));
                change.commit();
            }
            transaction.commit();
        }
        assertThat(cells(store)).isEqualTo(cells);
        assertThat(tilesByStore(store)).containsExactly(6L, 5L, 5L);
        assertThat(store.check(() -> {}).problems()).isEmpty();
        assertThat(CellSamples.rows(Schemas.store(folder, 0), "garbage")).isZero();
    }

    @Test
    void theFirstRequestAfterAStoresReturnSucceeds() {
        network.cut();
        network.mend();
        assertThat(store.sizeOf(last).tiles()).isEqualTo(5);
        network.cut();
        network.mend();
        commit(change -> update(change, "[0:23,0:23]", NOISE));
    }

    @Test
    void aStoreThatHasMovedKeepsItsNumber() {
        network.cut();
        try (Store other = Schemas.open(folder, 0)) {
            assertThat(other.addStore(Schemas.store(folder, 2)).number()).isEqualTo(2);
        }
        assertThat(cells(store)).isEqualTo(cells);
    }

    @Test
    void aStoreThatComesBackEmptyIsRefused() throws SQLException {
        try (Connection sql = CellSamples.backDoor(Schemas.store(folder, 2))) {
            sql.createStatement().execute("DROP SCHEMA " + sql.getSchema() + " CASCADE");
        }
        network.cut();
        network.mend();
        assertNamesTheStore(() -> cells(store));
        assertThatThrownBy(() -> cells(store)).hasMessageContaining("is not the store");
    }

    @Test
    void aSchemaHasOneUse() throws SQLException {
        assertThatThrownBy(() -> store.addStore(Schemas.store(folder, 0)))
                .hasMessageContaining("store 0 of this database");
        assertThatThrownBy(() -> Store.open(last.location(), 0, Duration.ZERO)).hasMessageContaining("only tiles");
        try (Store other = Store.open(Schemas.store(elsewhere, 0), 0, Duration.ZERO)) {
            assertThatThrownBy(() -> other.addStore(last.location())).hasMessageContaining("another database");
        }
        try (Connection sql = CellSamples.backDoor(Schemas.store(elsewhere, 0))) {
            sql.createStatement().execute("DROP TABLE tilefuse");
        }
        assertThatThrownBy(() -> Store.open(Schemas.store(elsewhere, 0), 0, Duration.ZERO))
                .hasMessageContaining("not Tilefuse's");
    }

    @Test
    void aBackupMovesToAFolderAndBack() throws IOException {
        try (Store embedded = Store.open(Location.of(elsewhere), 0, Duration.ZERO);
                Store again = Schemas.create(elsewhere, 0)) {
            copy(store, embedded);
            assertThat(cells(embedded)).isEqualTo(cells);
            copy(embedded, again);
            assertThat(cells(again)).isEqualTo(cells);
            assertThat(tilesByStore(again)).containsExactly(6L, 5L, 5L);
        }
    }

    private static void copy(Store from, Store to) throws IOException {
        ByteArrayOutputStream backup = new ByteArrayOutputStream();
        from.backup(backup, () -> {});
        to.restore(new ByteArrayInputStream(backup.toByteArray()));
    }

    @Test
    void aReaderNeedsOnlySerialisedAddresses() throws IOException, ClassNotFoundException {
        StoredArray array = array();
        try (TileReader reader = new TileReader(sent(store.stores()), 0)) {
            for (TileRef tile : array.tiles(array.domain())) {
                TileRef far = reader.tile(sent(TileAddress.of(tile).orElseThrow()));
                assertThat(far.summaries()).isEqualTo(tile.summaries());
                assertThat(far.load().channel(0).values())
                        .isEqualTo(tile.load().channel(0).values());
            }
        }
    }

    @SuppressWarnings("unchecked")
    private static <T> T sent(T value) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    /** Store 0 as pg_dump and pg_restore would leave it, once the processes that it lists have been given up. */
    private Store restoredCopy() throws SQLException {
        try (Connection original = CellSamples.backDoor(Schemas.store(folder, 0));
                Statement sql = original.createStatement()) {
            String copy = original.getSchema().replaceFirst("_0$", "_9");
            sql.execute("CREATE SCHEMA " + copy);
            String tables = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema";
            for (String table : Sql.query(original, row -> row.getString(1), tables)) {
                sql.execute("CREATE TABLE %1$s.%2$s (LIKE %2$s INCLUDING ALL); INSERT INTO %1$s.%2$s TABLE %2$s"
                        .formatted(copy, table));
            }
            sql.execute("DELETE FROM " + copy + ".processes");
        }
        return Store.open(Schemas.store(folder, 9), 0, Duration.ZERO);
    }

    @Test
    void aCopyOfTheCatalogDeletesNothingOfTheOriginals() throws SQLException {
        try (Transaction transaction = store.begin()) {
            try (Change change = transaction.change()) {
                update(change, "[0:23,0:23]", NOISE);
                change.commit();
            }
            try (Store copy = restoredCopy()) {
                assertThat(cells(copy)).isEqualTo(cells);
                transaction.commit();
                assertThatThrownBy(copy::collectGarbage).hasMessageContaining("rasql store attach");
                assertThatThrownBy(() -> copy.addStore(last.location())).hasMessageContaining("another copy");
            }
        }
        assertThat(cells(store)).isEqualTo(cells);
    }

    @Test
    void attachingGivesTheStoresToTheCopy() throws SQLException {
        Consumer<Change> write = change -> update(change, "[0:23,0:23]", NOISE);
        try (Store copy = restoredCopy()) {
            assertThatThrownBy(() -> CellSamples.commit(copy, write)).hasMessageContaining("another copy");
            assertThatThrownBy(() -> copy.attachStore(Schemas.store(folder, 3))).hasMessageContaining("no store");
            assertThat(copy.attachStore(Schemas.store(folder, 2)).number()).isEqualTo(2);
            assertThat(copy.attachStore(Schemas.store(folder, 1)).number()).isEqualTo(1);
            assertThatThrownBy(() -> commit(write)).hasMessageContaining("another copy");
            CellSamples.commit(copy, write);
            assertThat(tilesByStore(copy)).containsExactly(6L, 5L, 5L);
            assertThat(cells(copy)).isEqualTo(cells);
        }
    }
}
