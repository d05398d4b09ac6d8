package io.tilefuse.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.tile.Tiling;
import io.tilefuse.storage.contract.ArrayWriter;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.location.Location;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random inserts, updates, re-tilings, deletes and rollbacks, against maps from points to values. */
class RandomHistoryTest {
    private static final Atom CELL = Atom.LONG;

    private record Model(Domain domain, Map<List<Long>, Long> cells) {}

    private record Held(Snapshot snapshot, Map<Long, Model> arrays) {}

    @TempDir
    Path folder;

    private Random random;
    private int dimension;
    private Map<Long, Model> arrays = new TreeMap<>();

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(ints = {1, 2, 3})
    void everyVersionAgreesWithTheModel(int seed) {
        follow(seed, Location.of(folder));
    }

    @Test
    @EnabledIfSystemProperty(named = Schemas.PROPERTY, matches = ".+")
    void alsoOverSeveralStores() throws SQLException {
        Schemas.create(folder, 0).close();
        follow(4, Schemas.store(folder, 0));
        assertThat(Schemas.tiles(folder)).isZero();
    }

    private void follow(int seed, Location location) {
        random = new Random(seed);
        dimension = 1 + seed % 3;
        try (Store store = Store.open(location, seed % 2 == 0 ? 0 : 1 << 20, Duration.ZERO)) {
            CellSamples.commit(
                    store,
                    change -> change.createCollection(
                            "c", List.of("LongSet1", "LongSet", "LongSet3").get(dimension - 1)));
            List<Held> held = new ArrayList<>();
            for (int round = 0; round < 40; round++) {
                change(store);
                held.add(new Held(store.snapshot(), new TreeMap<>(arrays)));
                if (held.size() > 3) {
                    store.collectGarbage();
                    verifyAndClose(held.remove(random.nextInt(held.size())));
                }
            }
            held.forEach(this::verifyAndClose);
        }
        try (Store store = Store.open(location, 0, Duration.ZERO)) {
            verifyAndClose(new Held(store.snapshot(), arrays));
            CellSamples.commit(store, change -> change.dropCollection("c"));
            store.collectGarbage();
            for (String table : List.of("tiles", "pages", "garbage")) {
                assertThat(CellSamples.rows(store, table)).as(table).isZero();
            }
        }
    }

    private void change(Store store) {
        Map<Long, Model> before = new TreeMap<>(arrays);
        try (Change change = store.change()) {
            List<StoredArray> known =
                    new ArrayList<>(change.base().collection("c").arrays());
            for (int steps = 1 + random.nextInt(3); steps > 0; steps--) {
                step(change, known);
            }
            if (random.nextInt(5) == 0) {
                arrays = before;
            } else {
                change.commit();
            }
        }
    }

    private void step(Change change, List<StoredArray> known) {
        int choice = random.nextInt(12);
        if (known.isEmpty() || (choice == 0 && known.size() < 3)) {
            Domain domain = box();
            ArrayWriter writer = change.insert("c", CELL, domain, layout(domain));
            write(writer, new Model(domain, filled(Map.of(), domain)));
            known.add(writer.before());
            return;
        }
        StoredArray array = known.get(random.nextInt(known.size()));
        Model old = arrays.get(array.oid());
        if (choice == 1) {
            change.delete(array);
            known.remove(array);
            arrays.remove(array.oid());
        } else if (choice == 2) {
            write(change.retile(array, layout(old.domain())), old);
        } else {
            Domain region = box();
            ArrayWriter writer = change.update(array, region);
            assertThat(CellSamples.read(writer.before())).isEqualTo(old.cells());
            write(writer, new Model(old.domain().hull(region), filled(old.cells(), region)));
        }
    }

    private void write(ArrayWriter writer, Model model) {
        CellSamples.write(writer, (point, channel) -> model.cells().get(point));
        arrays.put(writer.oid(), model);
    }

    private Map<List<Long>, Long> filled(Map<List<Long>, Long> old, Domain region) {
        Map<List<Long>, Long> cells = new HashMap<>(old);
        int kind = random.nextInt(4);
        for (List<Long> point : CellSamples.points(region)) {
            if (kind == 0 && random.nextBoolean()) {
                cells.remove(point);
            } else {
                cells.put(point, kind == 1 ? 7L : random.nextInt());
            }
        }
        return cells;
    }

    private Domain box() {
        int reach = List.of(200, 16, 6).get(dimension - 1);
        List<Interval> axes = new ArrayList<>();
        for (int axis = 0; axis < dimension; axis++) {
            int lo = random.nextInt(-reach, reach);
            axes.add(new Interval(lo, lo + random.nextInt(reach)));
        }
        return Domain.of(axes);
    }

    private Layout layout(Domain domain) {
        Domain small = Domain.ofExtents(random.longs(dimension, 1, 4).toArray());
        Domain area = small.movedTo(domain.origin());
        Tiling tiling = switch (random.nextInt(6)) {
            case 0 -> new Tiling.Aligned(small.intervals(), 4L * random.nextInt(1, 20));
            case 1 -> new Tiling.Regular(small, Tiling.DEFAULT_SIZE);
            case 2 -> new Tiling.Interest(List.of(area, domain), Tiling.SizeRule.REGROUP_AND_SUBTILING, 40);
            case 3 -> new Tiling.Directional(Collections.nCopies(dimension, List.of()), true, 24);
            default -> new Tiling.Default();
        };
        return new Layout(tiling, "rpt_index", Layout.Compression.values()[random.nextInt(4)]);
    }

    private void verifyAndClose(Held held) {
        try (Snapshot snapshot = held.snapshot()) {
            List<StoredArray> stored = snapshot.collection("c").arrays();
            assertThat(stored)
                    .extracting(StoredArray::oid)
                    .containsExactlyElementsOf(held.arrays().keySet());
            stored.forEach(array -> verify(array, held.arrays().get(array.oid())));
        }
    }

    private void verify(StoredArray array, Model model) {
        assertThat(array.domain()).isEqualTo(model.domain());
        assertThat(CellSamples.read(array)).isEqualTo(model.cells());
        assertThat(array.cellBytes()).isEqualTo(4L * model.cells().size());
        assertThat(array.hasHoles())
                .isEqualTo(model.cells().size() < model.domain().cells());
        List<TileRef> all = array.tiles(array.domain());
        assertThat(array.tileCount()).isEqualTo(all.size());
        assertThat(all.stream().mapToLong(tile -> tile.summaries().get(0).sum()).sum())
                .isEqualTo(model.cells().values().stream()
                        .mapToLong(value -> value)
                        .sum());
        Domain window = box();
        assertThat(array.tiles(window))
                .isEqualTo(all.stream()
                        .filter(tile -> tile.box().intersects(window))
                        .toList());
    }
}
