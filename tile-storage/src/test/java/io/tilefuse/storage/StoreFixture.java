package io.tilefuse.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.CellType;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.contract.StoredArray;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A fresh store for each test. */
abstract class StoreFixture {
    @TempDir
    Path folder;

    Store store;

    @BeforeEach
    void open() {
        store = newStore();
    }

    Store newStore() {
        return CellSamples.open(folder, 32 << 20);
    }

    @AfterEach
    void close() {
        store.close();
    }

    void reopen() {
        close();
        open();
    }

    void commit(Consumer<Change> steps) {
        CellSamples.commit(store, steps);
    }

    <T> T read(Function<Snapshot, T> query) {
        try (Snapshot snapshot = store.snapshot()) {
            return query.apply(snapshot);
        }
    }

    /** The first array of the collection {@code c}. Its lease is never given up. */
    StoredArray array() {
        return CellSamples.first(store.snapshot(), "c");
    }

    /** Creates the collection {@code c} with one array. */
    void create(String setType, String domain, Layout layout, CellSamples.Content content) {
        commit(change -> {
            change.createCollection("c", setType);
            CellType cells =
                    change.base().setType(setType).orElseThrow().arrayType().cellType();
            CellSamples.write(change.insert("c", cells, Domain.parse(domain), layout), content);
        });
    }

    /** Sets a region of the first array of {@code c}. The content must also give the old cells around it. */
    static void update(Change change, String region, CellSamples.Content content) {
        CellSamples.write(change.update(CellSamples.first(change.base(), "c"), Domain.parse(region)), content);
    }

    void assertRefused(int number, String message, Consumer<Change> steps) {
        assertThatThrownBy(() -> commit(steps))
                .isInstanceOfSatisfying(
                        RasqlException.class,
                        error -> assertThat(error.number()).isEqualTo(number))
                .hasMessageContaining(message);
    }

    static List<String> boxes(StoredArray array) {
        return array.tiles(array.domain()).stream()
                .map(tile -> tile.box().toString())
                .toList();
    }
}
