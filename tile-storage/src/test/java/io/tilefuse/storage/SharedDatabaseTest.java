package io.tilefuse.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.storage.backup.DatabaseSink;
import io.tilefuse.storage.commit.Commit;
import io.tilefuse.storage.commit.CommitGroup;
import io.tilefuse.storage.commit.Versions;
import io.tilefuse.storage.contract.ArrayWriter;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.jdbc.BaseDatabase;
import io.tilefuse.storage.jdbc.Staging;
import io.tilefuse.storage.location.Location;
import io.tilefuse.storage.postgres.PostgresStores;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Two processes on one database in PostgreSQL. The second has no cache of tiles, and a network that can fail. */
@EnabledIfSystemProperty(named = Schemas.PROPERTY, matches = ".+")
class SharedDatabaseTest extends StoreFixture {
    private static final List<Long> FIRST_CELL = List.of(0L);

    private Relay network;
    private Store other;

    @Override
    Store newStore() {
        return Schemas.create(folder, 32 << 20);
    }

    @BeforeEach
    void join() throws IOException {
        create("LongSet1", "[0:59]", CellSamples.regular("[0:9]"), ramp(0));
        network = new Relay();
        // So that the relay sees the text of each statement, and sees it once.
        other = Store.open(
                Location.parse(network.to(Schemas.store(folder, 0)).url().orElseThrow() + "&prepareThreshold=0"),
                0,
                Duration.ZERO);
    }

    @AfterEach
    void leave() throws IOException {
        other.close();
        network.close();
    }

    private static CellSamples.Content ramp(long start) {
        return (point, channel) -> start + point.get(0);
    }

    private static long firstCell(Snapshot snapshot) {
        return CellSamples.read(CellSamples.first(snapshot, "c")).get(FIRST_CELL);
    }

    private static long firstCell(Store of) {
        try (Snapshot snapshot = of.snapshot()) {
            return firstCell(snapshot);
        }
    }

    private static Transaction writing(Store to, long start) {
        Transaction transaction = to.begin();
        try (Change change = transaction.change()) {
            update(change, "[0:59]", ramp(start));
            change.commit();
        }
        return transaction;
    }

    private void collectEverywhere() {
        other.collectGarbage();
        store.collectGarbage();
    }

    /** Leaves the catalog as it is once the other process has been silent for too long. */
    private void giveUpOther() throws SQLException {
        network.cut();
        do {
            try (Connection sql = CellSamples.backDoor(Schemas.store(folder, 0))) {
                sql.createStatement().execute("DELETE FROM processes");
            }
            store.collectGarbage();
        } while (CellSamples.rows(Schemas.store(folder, 0), "processes") > 1); // a last report was on its way
    }

    private void assertSound(long tiles) throws SQLException {
        collectEverywhere();
        assertThat(store.check(() -> {}).problems()).isEmpty();
        assertThat(Schemas.tiles(folder)).isEqualTo(tiles);
    }

    @Test
    void eachSeesWhatTheOtherHasJustCommitted() {
        assertThat(firstCell(store)).isZero();
        CellSamples.commit(other, change -> update(change, "[0:59]", ramp(7)));
        assertThat(firstCell(store)).isEqualTo(7);
        commit(change -> change.register("user", Optional.of("ada")));
        assertThat(other.registry()).containsEntry("user", "ada");
    }

    @Test
    void aSnapshotKeepsItsTilesFromTheOthersCollector() throws SQLException {
        try (Snapshot old = other.snapshot()) {
            commit(change -> update(change, "[0:59]", ramp(7)));
            assertSound(12);
            assertThat(firstCell(old)).isZero();
        }
        assertSound(6);
    }

    @Test
    void unpublishedTilesAreKeptAndTheLaterWriterConflicts() throws SQLException {
        try (Transaction earlier = writing(other, 1);
                Transaction later = writing(store, 2)) {
            assertSound(18);
            earlier.commit();
            assertThatThrownBy(later::commit).hasMessageContaining("changed array 513 of c first");
        }
        assertThat(firstCell(store)).isEqualTo(1);
        assertSound(6);
    }

    @Test
    void noIncrementIsLostAndNoOidIsGivenTwice() {
        Function<Change, Long> work = change -> {
            update(change, "[0:59]", ramp(firstCell(change.base()) + 1));
            ArrayWriter writer = change.insert("c", Atom.LONG, Domain.parse("[0:0]"), Layout.DEFAULT);
            CellSamples.write(writer, ramp(0));
            return writer.oid();
        };
        ExecutorService threads = Executors.newFixedThreadPool(4);
        List<CompletableFuture<Long>> writes = IntStream.range(0, 16)
                .mapToObj(n -> CompletableFuture.supplyAsync(
                        () -> (n % 2 == 0 ? store : other).write(Claim.allOf("c"), () -> {}, work), threads))
                .toList();
        threads.shutdown();
        assertThat(writes.stream().map(CompletableFuture::join)).doesNotHaveDuplicates();
        assertThat(firstCell(other)).isEqualTo(16);
        assertThat(other.check(() -> {}).summary()).contains("17 arrays").endsWith("ok.");
    }

    @Test
    void aTransactionOutlastsALostConnection() {
        try (Transaction transaction = writing(other, 5)) {
            network.cut();
            assertThatThrownBy(other::snapshot).hasMessageContaining("store 0");
            store.collectGarbage();
            network.mend();
            transaction.commit();
        }
        assertThat(firstCell(store)).isEqualTo(5);
    }

    @Test
    void oneThatWasGivenUpCannotCommitAndLeavesNothing() throws SQLException {
        try (Transaction transaction = writing(other, 5)) {
            giveUpOther();
            assertThat(Schemas.tiles(folder)).isEqualTo(6);
            network.mend();
            try (Change late = transaction.change()) {
                update(late, "[60:79]", ramp(5));
                late.commit();
            }
            assertThatThrownBy(transaction::commit).hasMessageContaining("gave up its transaction");
        }
        assertThat(firstCell(other)).isZero();
        assertSound(6);
    }

    @Test
    void aSnapshotThatWasGivenUpFailsAndDoesNotLie() throws SQLException {
        try (Snapshot old = other.snapshot()) {
            commit(change -> update(change, "[0:59]", ramp(7)));
            giveUpOther();
            network.mend();
            assertThatThrownBy(() -> firstCell(old)).hasMessageContaining("is missing from store");
        }
        assertThat(firstCell(other)).isEqualTo(7);
    }

    @Test
    void aCommitWhoseAnswerIsLostIsAcknowledged() throws SQLException {
        try (Transaction transaction = writing(other, 5)) {
            network.cutAfter("SET published_version", true);
            transaction.commit();
        }
        assertThat(firstCell(store)).isEqualTo(5);
        assertSound(6);
    }

    @Test
    void aCommitThatNeverArrivesIsNot() throws SQLException {
        try (Transaction transaction = writing(other, 5)) {
            network.cutAfter("SET published_version", false);
            assertThatThrownBy(transaction::commit)
                    .hasMessageStartingWith("cannot commit")
                    .hasMessageNotContaining("may have");
        }
        assertThat(firstCell(store)).isZero();
        assertSound(6);
    }

    @Test
    void aVersionThatAnotherPublishedIsNotTakenForOurs() {
        try (BaseDatabase database = PostgresStores.open(Schemas.store(folder, 0));
                Staging staging = database.stage()) {
            Commit overtaken = new Commit(staging, head -> {
                commit(change -> change.register("theirs", Optional.of("")));
                return head.withEntry("ours", Optional.of(""));
            });
            // With no turn, as after a lost connection.
            CommitGroup.store(new ArrayDeque<>(List.of(overtaken)), new Versions(database));
            assertThatThrownBy(overtaken::throwIfFailed).hasMessageContaining("no longer at version");
        }
        assertThat(store.registry()).containsOnlyKeys("theirs");
    }

    @Test
    void compactingWaitsForAllToLeaveAndDeletesLostRows() throws SQLException {
        assertThatThrownBy(() -> Store.compact(Schemas.store(folder, 0), Duration.ZERO))
                .hasMessageContaining("another process");
        try (Connection sql = CellSamples.backDoor(Schemas.store(folder, 2))) {
            sql.createStatement().execute("INSERT INTO tiles VALUES (7, 'lost')");
        }
        assertThat(store.check(() -> {}).problems()).hasSize(1);
        other.close();
        store.close();
        Store.compact(Schemas.store(folder, 0), Duration.ZERO);
        store = Schemas.open(folder, 0);
        assertThat(store.check(() -> {}).problems()).isEmpty();
        assertThat(Schemas.tiles(folder)).isEqualTo(6);
    }

    @Test
    void aRestoreThatLostItsTurnReplacesNothing(@TempDir Path empty) {
        try (Store restoring = Schemas.open(empty, 0);
                Store writer = Schemas.open(empty, 0)) {
            Consumer<DatabaseSink> overtaken = contents -> {
                try (Connection sql = CellSamples.backDoor(Schemas.store(empty, 0))) {
                    sql.createStatement()
                            .execute(
                                    "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE relation = 'turn'::regclass");
                    CellSamples.commit(writer, change -> change.register("theirs", Optional.of("")));
                    contents.end();
                } catch (SQLException | IOException failure) {
                    throw new AssertionError(failure);
                }
            };
            assertThatThrownBy(() -> restoring.restore(overtaken)).hasMessageContaining("nothing was restored");
            assertThat(restoring.registry()).containsOnlyKeys("theirs");
        }
    }

    @Test
    void aCatalogThatWentBackStaysRefusedWhenItCatchesUp() throws SQLException {
        try (Connection sql = CellSamples.backDoor(Schemas.store(folder, 0))) {
            sql.createStatement().execute("UPDATE head SET version = version - 1");
            assertThatThrownBy(other::snapshot).hasMessageContaining("has gone back");
            sql.createStatement().execute("UPDATE head SET version = version + 1");
            assertThatThrownBy(other::snapshot).hasMessageContaining("has gone back");
        }
    }
}
