package io.tilefuse.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.tile.Tiling;
import io.tilefuse.storage.contract.ArrayWriter;
import io.tilefuse.storage.contract.StoredArray;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GrowthTest extends StoreFixture {
    /** Each cell holds a number made of its coordinates, so a cell that moves is found out. */
    private static Tile ramp(Domain box) {
        int[] values = new int[(int) box.cells()];
        int cell = 0;
        for (long t = box.lo(0); t <= box.hi(0); t++) {
            for (long y = box.lo(1); y <= box.hi(1); y++) {
                for (long x = box.lo(2); x <= box.hi(2); x++) {
                    values[cell++] = (int) (t << 20 ^ y << 10 ^ x);
                }
            }
        }
        return new Tile(box, List.of(new Channel(Atom.LONG, values, null)));
    }

    private static StoredArray fill(ArrayWriter writer) {
        writer.boxes().forEach(box -> writer.put(box, ramp(box)));
        writer.finish();
        return writer.before();
    }

    private StoredArray grow(Domain first, Stream<Domain> regions) {
        commit(change -> {
            change.createCollection("c", "LongSet3");
            StoredArray array = fill(change.insert("c", Atom.LONG, first, Layout.DEFAULT));
            regions.forEach(region -> fill(change.update(array, region)));
        });
        StoredArray grown = array();
        assertThat(grown.hasHoles()).isFalse();
        List<TileRef> tiles = grown.tiles(grown.domain());
        assertThat(tiles.stream().mapToLong(tile -> tile.box().cells()).sum())
                .isEqualTo(grown.domain().cells());
        assertThat(tiles)
                .allMatch(tile -> Objects.deepEquals(
                        tile.load().channel(0).values(),
                        ramp(tile.box()).channel(0).values()));
        return grown;
    }

    @Test
    void slicesBecomeCubes() {
        Domain slice = Domain.parse("[0:0,0:127,0:99]");
        StoredArray cube = grow(slice, LongStream.range(1, 130).mapToObj(t -> slice.with(0, t, t)));
        assertThat(cube.grid().unit().extents()).containsExactly(64, 64, 64);
        assertThat(cube.tiles(Domain.parse("[0:129,70:70,70:70]")))
                .extracting(tile -> tile.box().toString())
                .containsExactlyInAnyOrder(
                        "[0:63,64:127,64:99]",
                        "[64:127,64:127,64:99]",
                        "[128:128,64:127,64:99]",
                        "[129:129,64:127,64:99]");
        assertThat(cube.tileCount()).isEqualTo(16);
    }

    @Test
    void aSingleCellGrowsBackwardsIntoLongTiles() {
        Domain slice = Domain.parse("[0:0,0:9,0:9]");
        StoredArray cube =
                grow(Domain.parse("[0:0,0:0,0:0]"), LongStream.range(0, 600).mapToObj(t -> slice.with(0, -t, -t)));
        assertThat(cube.grid().unit().extents()).containsExactly(2048, 16, 16);
        assertThat(cube.tileCount()).isLessThan(64);
    }

    @Test
    void scatteredCellsMergeAroundTheirHoles() {
        create("LongSet", "[0:0,0:0]", Layout.DEFAULT, (point, channel) -> 1L);
        Map<List<Long>, Long> cells = new HashMap<>(Map.of(List.of(0L, 0L), 1L));
        Random random = new Random(8);
        commit(change -> {
            for (long n = 0; n < 200; n++) {
                long[] point = random.longs(2, 0, 40).toArray();
                cells.put(List.of(point[0], point[1]), n);
                update(change, Domain.of(point, point).toString(), (at, channel) -> cells.get(at));
            }
        });
        assertThat(CellSamples.read(array())).isEqualTo(cells);
        assertThat(array().tileCount()).isLessThan(64);
    }

    @Test
    void explicitTilesAreNeverMergedAndNewTerritoryStartsAtItsOwnCorner() {
        CellSamples.Content ones = (point, channel) -> 1L;
        create("GreySet1", "[0:4]", CellSamples.layout(new Tiling.Aligned(List.of(new Interval(0, 3)), 4)), ones);
        commit(change -> update(change, "[4:10]", ones));
        assertThat(boxes(array())).containsExactly("[0:3]", "[4:4]", "[5:8]", "[9:10]");
    }
}
