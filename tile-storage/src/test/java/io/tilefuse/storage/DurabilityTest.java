package io.tilefuse.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.StorageException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.storage.contract.ArrayWriter;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.type.ByteArrayDataType;
import org.h2.mvstore.type.LongDataType;
import org.junit.jupiter.api.Test;

class DurabilityTest extends StoreFixture {
    private static final CellSamples.Content NOISE = (point, channel) -> (long) new Random(point.hashCode()).nextInt();

    private static CellSamples.Content constant(long value) {
        return (point, channel) -> value;
    }

    private void execute(String sql) {
        CellSamples.execute(store, sql);
    }

    @Test
    void aSnapshotKeepsItsTilesUntilItIsClosed() {
        create("LongSet1", "[0:99]", CellSamples.regular("[0:9]"), NOISE);
        reopen();
        try (Snapshot old = store.snapshot()) {
            commit(change -> update(change, "[0:29]", constant(1)));
            store.collectGarbage();
            assertThat(CellSamples.rows(store, "tiles")).isEqualTo(10);
            assertThat(CellSamples.read(CellSamples.first(old, "c")))
                    .containsEntry(List.of(5L), NOISE.at(List.of(5L), 0));
        }
        store.collectGarbage();
        assertThat(CellSamples.rows(store, "tiles")).isEqualTo(7);
    }

    @Test
    void theWritesOfAProcessThatDiedAreCollected() {
        create("LongSet1", "[0:99]", CellSamples.regular("[0:9]"), NOISE);
        Map<List<Long>, Long> cells = CellSamples.read(array());
        Change neverPublished = store.begin().change();
        update(neverPublished, "[100:199]", NOISE);
        neverPublished.commit();
        assertThat(CellSamples.rows(store, "tiles")).isEqualTo(20);

        reopen();
        assertThat(CellSamples.read(array())).isEqualTo(cells);
        store.collectGarbage();
        assertThat(CellSamples.rows(store, "tiles")).isEqualTo(10);
        assertThat(CellSamples.rows(store, "garbage")).isZero();
    }

    @Test
    void abandonedAndDroppedTilesLeaveNothingInTheFile() {
        create("LongSet1", "[0:9999]", CellSamples.regular("[0:999]"), NOISE);
        try (Change abandoned = store.change()) {
            update(abandoned, "[0:9999]", NOISE);
        }
        commit(change -> change.dropCollection("c"));
        store.close();
        try (MVStore file = new MVStore.Builder()
                .fileName(folder.resolve("tilefuse.mv.db").toString())
                .readOnly()
                .open()) {
            MVMap.Builder<Long, byte[]> blocks = new MVMap.Builder<Long, byte[]>()
                    .keyType(LongDataType.INSTANCE)
                    .valueType(ByteArrayDataType.INSTANCE);
            assertThat(file.getMapNames()).contains("lobData");
            assertThat(file.openMap("lobData", blocks).size()).isZero();
        }
    }

    @Test
    void theIdsOfAnAbandonedChangeAreNotUsedAgain() {
        create("LongSet1", "[0:9]", Layout.DEFAULT, NOISE);
        execute("UPDATE ids SET next_id = 2 * next_id"); // as if the clock had been set back
        try (Change abandoned = store.change()) {
            update(abandoned, "[0:9]", NOISE);
        }
        commit(change -> update(change, "[0:9]", constant(3)));
        assertThat(CellSamples.read(array()).values()).containsOnly(3L);
    }

    @Test
    void aDamagedTileIsNamedAndTheOthersStillRead() {
        create("LongSet1", "[0:19]", CellSamples.regular("[0:9]"), NOISE);
        execute("UPDATE tiles SET content = (SELECT content FROM tiles ORDER BY id LIMIT 1)");
        reopen();
        List<TileRef> tiles = array().tiles(array().domain());
        assertThat(tiles.get(0).load().cells()).isEqualTo(10);
        assertThatThrownBy(tiles.get(1)::load)
                .isInstanceOf(StorageException.class)
                .hasMessageMatching("tile \\d+ at \\[10:19] of array 513 is damaged.*");
    }

    @Test
    void aDamagedIndexPageIsNamed() {
        create("LongSet1", "[0:19]", Layout.DEFAULT, NOISE);
        execute("UPDATE pages SET content = content || X'00'");
        reopen();
        assertThatThrownBy(this::array)
                .isInstanceOf(StorageException.class)
                .hasMessageMatching("index page \\d+ is damaged.*");
    }

    @Test
    void anInterruptedThreadHarmsNobody() {
        create("LongSet1", "[0:999]", Layout.DEFAULT, NOISE);
        reopen();
        Thread.currentThread().interrupt();
        try {
            assertThat(CellSamples.read(array())).hasSize(1000);
        } finally {
            Thread.interrupted();
        }
        commit(change -> update(change, "[1000:1000]", NOISE));
        assertThat(CellSamples.read(array())).hasSize(1001);
    }

    @Test
    void readersNeverSeeHalfAChange() {
        store.close();
        store = CellSamples.open(folder, 0);
        create("LongSet1", "[0:799]", CellSamples.regular("[0:99]"), (point, channel) -> point.get(0));
        AtomicBoolean writing = new AtomicBoolean(true);
        CompletableFuture<Void> reader = CompletableFuture.runAsync(() -> {
            while (writing.get()) {
                Map<List<Long>, Long> cells = read(snapshot -> CellSamples.read(CellSamples.first(snapshot, "c")));
                assertThat(cells.entrySet().stream()
                                .map(cell -> cell.getValue() - cell.getKey().get(0))
                                .distinct())
                        .hasSize(1);
            }
        });
        for (long round = 1; round <= 20; round++) {
            long offset = round;
            commit(change -> {
                ArrayWriter writer = change.update(CellSamples.first(change.base(), "c"), Domain.parse("[0:799]"));
                writer.boxes().parallelStream()
                        .forEach(box -> writer.put(
                                box,
                                CellSamples.tile(List.of(Atom.LONG), box, (point, channel) -> point.get(0) + offset)));
                writer.finish();
            });
            store.collectGarbage();
        }
        writing.set(false);
        reader.join();
        assertThat(CellSamples.read(array())).containsEntry(List.of(0L), 20L);
    }
}
