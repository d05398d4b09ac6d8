package io.tilefuse.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.CheckReport;
import io.tilefuse.api.StorageException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.space.Domain;
import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.contract.ArrayWriter;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.location.Location;
import io.tilefuse.storage.snapshot.ArrayVersion;
import io.tilefuse.storage.snapshot.LeasedSnapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MaintenanceTest extends StoreFixture {
    private static final CellSamples.Content NOISE_WITH_HOLES =
            (point, channel) -> point.get(0) % 7 == 0 ? null : (Long) (long) new Random(point.hashCode()).nextInt();
    private static final Metadata LINE =
            Metadata.plain(1, Atom.LONG).withAxis(0, Axis.of("x", new RegularNumbers(10, 2, 100)));

    @TempDir
    Path elsewhere;

    /** Has metadata, holes, constant tiles, garbage, an empty collection, a type of its own and a registry. */
    @BeforeEach
    void fill() {
        create("LongSet1", "[0:99]", CellSamples.regular("[0:9]"), NOISE_WITH_HOLES);
        commit(change -> {
            ArrayWriter writer = change.update(CellSamples.first(change.base(), "c"), Domain.parse("[0:19]"));
            writer.describe(LINE);
            CellSamples.write(writer, (point, channel) -> 5L);
            change.createCollection("empty", "GreySet");
            change.createStructType("Pixel", (StructType)
                    change.base().setType("RGBSet").orElseThrow().arrayType().cellType());
            change.register("user/a", Optional.of("hash"));
        });
    }

    private static List<Object> contents(Store of) {
        try (Snapshot snapshot = of.snapshot()) {
            StoredArray array = CellSamples.first(snapshot, "c");
            Catalog catalog = ((LeasedSnapshot) snapshot).catalog();
            return List.of(
                    snapshot.collectionNames(),
                    of.registry(),
                    catalog.types(),
                    catalog.nextOid(),
                    array.oid(),
                    array.layout(),
                    boxes(array),
                    array.metadata().orElseThrow(),
                    CellSamples.read(array));
        }
    }

    private byte[] backup(Runnable checkpoint) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        store.backup(out, checkpoint);
        return out.toByteArray();
    }

    private static List<String> problems(Store of) {
        return of.check(() -> {}).problems();
    }

    private void tamper(String sql) {
        store.collectGarbage();
        CellSamples.execute(store, sql);
    }

    @Test
    void aBackupRestoresTheVersionThatItBeganWith() throws IOException {
        List<Object> before = contents(store);
        byte[] backup = backup(() -> {
            commit(change -> update(change, "[90:99]", (point, channel) -> point.get(0)));
            store.collectGarbage();
        });
        assertThat(contents(store)).isNotEqualTo(before);
        try (Store copy = CellSamples.open(elsewhere, 0)) {
            copy.restore(new ByteArrayInputStream(backup));
            assertThat(contents(copy)).isEqualTo(before);
            assertThat(problems(copy)).isEmpty();
            assertThatThrownBy(() -> copy.restore(new ByteArrayInputStream(backup)))
                    .hasMessageContaining("already");
        }
    }

    @Test
    void aBackupThatIsCutOffOrDamagedRestoresNothing() throws IOException {
        byte[] backup = backup(() -> {});
        Random random = new Random(5);
        try (Store copy = CellSamples.open(elsewhere, 0)) {
            for (int round = 0; round < 60; round++) {
                int at = backup.length - 1 - random.nextInt(round % 3 == 0 ? backup.length : 1000);
                byte[] bad = Arrays.copyOf(backup, round % 2 == 0 ? at : backup.length);
                if (round % 2 == 1) {
                    bad[at] ^= (byte) (1 << random.nextInt(8));
                }
                assertThatThrownBy(() -> copy.restore(new ByteArrayInputStream(bad)), "byte %d", at)
                        .isInstanceOf(StorageException.class)
                        .hasMessageContaining("backup");
            }
            copy.restore(new ByteArrayInputStream(backup));
            assertThat(contents(copy)).isEqualTo(contents(store));
            assertThat(problems(copy)).isEmpty();
        }
    }

    @Test
    void compactingKeepsEverythingButTheGarbage() {
        List<Object> before = contents(store);
        tamper("INSERT INTO pages VALUES (7, X'00')");
        assertThat(problems(store)).singleElement().asString().contains("neither in use nor listed as garbage: 1 row");
        store.close();
        Store.compact(Location.of(folder), Duration.ZERO);
        open();
        assertThat(contents(store)).isEqualTo(before);
        assertThat(problems(store)).isEmpty();
        assertThat(CellSamples.rows(store, "tiles")).isEqualTo(8);
    }

    @Test
    void aCheckSeesPastTheCacheAndAFailedCompactionChangesNothing() {
        contents(store);
        tamper("UPDATE tiles SET content = X'01' WHERE id = (SELECT MAX(id) FROM tiles)");
        List<String> found = problems(store);
        assertThat(found).singleElement().asString().matches("c: tile \\d+ at \\[90:99] of array 513 is damaged.*");
        store.close();
        assertThatThrownBy(() -> Store.compact(Location.of(folder), Duration.ZERO))
                .hasMessageContaining("at [90:99]");
        open();
        assertThat(problems(store)).isEqualTo(found);
        assertThat(folder.resolve("tilefuse.compacting")).doesNotExist();
    }

    @Test
    void aCheckFindsLostMetadataAndLiveRowsThatAreListedAsGarbage() {
        long page = read(snapshot -> ((ArrayVersion) CellSamples.first(snapshot, "c"))
                .entry()
                .metadata()
                .page());
        tamper("INSERT INTO garbage VALUES (%1$d, %1$d, 1000, 0)".formatted(page));
        assertThat(problems(store)).singleElement().asString().contains("in use, yet listed as garbage");
        tamper("DELETE FROM pages WHERE id = " + page);
        assertThat(problems(store)).contains("c, array 513: index page " + page + " is missing from the database");
    }

    @Test
    void writesBesideACheckAreNoProblem() {
        try (Transaction open = store.begin();
                Change unpublished = open.change()) {
            update(unpublished, "[20:29]", NOISE_WITH_HOLES);
            unpublished.commit();
            CheckReport report = store.check(() -> {
                commit(change -> update(change, "[90:99]", NOISE_WITH_HOLES));
                store.collectGarbage();
            });
            assertThat(report.text()).matches("Checked 2 collections, 1 array and 10 tiles .*: ok\\.");
        }
    }
}
