package io.tilefuse.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.Summary;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.model.type.NullSet;
import io.tilefuse.model.type.SetType;
import io.tilefuse.storage.contract.ArrayWriter;
import io.tilefuse.storage.contract.StoredArray;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StoredTilesTest extends StoreFixture {
    @Test
    void constantTilesHaveNoBlobAndEmptyOnesNoEntry() {
        create("GreySet1", "[0:39]", CellSamples.regular("[0:9]"), (point, channel) -> switch ((int)
                (point.get(0) / 10)) {
            case 0 -> 200L;
            case 1 -> null;
            case 2 -> point.get(0);
            default -> point.get(0) == 35 ? null : (Long) 4L;
        });
        reopen();
        StoredArray array = array();
        List<TileRef> tiles = array.tiles(array.domain());
        assertThat(boxes(array)).containsExactly("[0:9]", "[20:29]", "[30:39]");
        assertThat(CellSamples.rows(store, "tiles")).isEqualTo(2);
        assertThat(tiles).extracting(TileRef::isCached).containsExactly(true, false, false);
        assertThat(tiles).extracting(tile -> tile.storedBytes() > 0).containsExactly(false, true, true);
        assertThat(tiles)
                .flatExtracting(TileRef::summaries)
                .containsExactly(
                        new Summary(10, 0, 200, 200, 2000),
                        new Summary(10, 0, 20, 29, 245),
                        new Summary(9, 0, 4, 4, 36));
        assertThat(tiles)
                .extracting(tile -> tile.load().channel(0).present() != null)
                .containsExactly(false, false, true);
        assertThat(tiles).allMatch(TileRef::isCached);
        assertThat(tiles.get(0).load().channel(0).get(9)).isEqualTo(200);
        assertThat(array.cellBytes()).isEqualTo(29);
    }

    @Test
    void oneBandsHoleIsAHoleUntilItIsFilled() {
        create(
                "RGBSet1",
                "[0:9]",
                Layout.DEFAULT,
                (point, channel) -> channel == 1 && point.get(0) == 3 ? null : (Long) 1L);
        assertThat(array().hasHoles()).isTrue();
        commit(change -> update(change, "[3:3]", (point, channel) -> 1L));
        assertThat(array().hasHoles()).isFalse();
    }

    @Test
    void integersDoNotShareTheHolesOfRealsHoweverManyTilesThereAre() {
        StructType reading = new StructType(
                List.of(new StructType.Field("value", Atom.FLOAT), new StructType.Field("flag", Atom.CHAR)));
        ArrayType readings = new ArrayType("Readings", reading, List.of(new ArrayType.Axis("x", Interval.ALL)));
        commit(change -> {
            change.createArrayType(readings);
            change.createSetType(new SetType("ReadingsSet", readings, NullSet.NONE));
        });
        create("ReadingsSet", "[0:11999]", CellSamples.regular("[0:0]"), (point, channel) -> channel == 0 ? null : 1L);
        assertThat(array().tileCount()).isEqualTo(12_000);
        assertThat(array().hasHoles(0)).isTrue();
        assertThat(array().hasHoles(1)).isFalse();
        commit(change -> update(change, "[7:7]", (point, channel) -> channel == 0 ? 0L : null));
        assertThat(array().hasHoles(1)).isTrue();
    }

    @Test
    void threadsThatMissTogetherGetOneTile() {
        create("LongSet1", "[0:49999]", Layout.DEFAULT, (point, channel) -> point.get(0));
        reopen();
        TileRef tile = array().tiles(array().domain()).get(0);
        List<CompletableFuture<Object>> loads = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> tile.load().channel(0).values(), work -> new Thread(work).start()))
                .limit(8)
                .toList();
        assertThat(loads.stream().map(CompletableFuture::join).distinct()).hasSize(1);
    }

    @Test
    void aSparseArrayMaySpanAllCoordinates() {
        long far = Domain.MOST_COORDINATE;
        create("GreySet", "[0:0,0:0]", Layout.DEFAULT, (point, channel) -> 1L);
        for (long[] corner : new long[][] {{far, far}, {-far, far}, {-far, -far}}) {
            commit(change -> CellSamples.write(
                    change.update(CellSamples.first(change.base(), "c"), Domain.of(corner, corner)),
                    (point, channel) -> 2L));
        }
        Map<List<Long>, Long> cells = CellSamples.read(array());
        assertThat(cells).hasSize(4);
        commit(change -> {
            ArrayWriter writer = change.retile(CellSamples.first(change.base(), "c"), CellSamples.regular("[0:2,0:2]"));
            assertThat(writer.boxes()).hasSize(4);
            CellSamples.write(writer, (point, channel) -> cells.get(point));
        });
        assertThat(CellSamples.read(array())).isEqualTo(cells);
        assertThat(array().hasHoles()).isTrue();
        assertRefused(
                10002,
                "2^30 tiles",
                change -> change.update(array(), array().domain()).boxes());
    }

    @Test
    void aLargeIndexFindsEachWindowAndAnUpdateCopiesOnePath() {
        commit(change -> {
            change.createCollection("c", "GreySet");
            ArrayWriter writer = change.insert(
                    "c", Atom.CHAR, Domain.parse("[-200:199,-200:199]"), CellSamples.regular("[0:1,0:1]"));
            Tile zeros = Tile.allocate(List.of(Atom.CHAR), Domain.ofExtents(2, 2));
            writer.boxes().forEach(box -> writer.put(box, zeros));
            writer.finish();
        });
        reopen();
        StoredArray array = array();
        assertThat(array.tileCount()).isEqualTo(40_000);
        Random random = new Random(3);
        for (int n = 0; n < 200; n++) {
            Domain window = Domain.ofExtents(6, 4)
                    .movedTo(random.longs(2, -100, 97).map(at -> 2 * at).toArray());
            assertThat(array.tiles(window))
                    .extracting(TileRef::box)
                    .containsExactlyInAnyOrderElementsOf(array.grid().cut(window));
        }
        store.collectGarbage();
        long pages = CellSamples.rows(store, "pages");
        commit(change -> update(change, "[0:0,0:0]", (point, channel) -> 1L));
        assertThat(CellSamples.rows(store, "pages") - pages).isBetween(2L, 8L);
    }
}
