package io.tilefuse.formats.cells;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThinnedArrayTest {
    private static final TiledArray PICTURE = numbered(17, 20);

    /** Each cell is 100 times its row, plus its column. */
    private static TiledArray numbered(long rows, long columns) {
        return new ChunkedArray(Atom.INT64, new long[] {rows, columns}, new long[] {2, 3}, (index, box) -> {
            Tile tile = Tile.allocate(List.of(Atom.INT64), box);
            for (int n = 0; n < tile.cells(); n++) {
                tile.channel(0).set(n, 100 * (box.lo(0) + n / box.extent(1)) + box.lo(1) + n % box.extent(1));
            }
            return tile;
        });
    }

    private static long[] cells(String region, TiledArray... overviews) {
        Tile tile = Tiles.gather(ThinnedArray.of(PICTURE, List.of(overviews), 8), Domain.parse(region));
        return IntStream.range(0, tile.cells()).mapToLong(tile.channel(0)::get).toArray();
    }

    @Test
    void withoutAnOverviewThatIsFineEnoughTheCellsAreThePicturesOwn() {
        assertThat(cells("[1:2,0:2]", numbered(1, 2))).containsExactly(800, 808, 816, 1600, 1608, 1616);
    }

    @Test
    void theCoarsestOverviewThatIsFineEnoughServes() {
        assertThat(cells("[1:2,1:2]", numbered(9, 10))).containsExactly(404, 408, 804, 808);
        assertThat(cells("[1:2,1:2]", numbered(9, 10), numbered(3, 3))).containsExactly(101, 102, 201, 202);
        assertThat(cells("[0:2,2:2]", numbered(2, 2))).containsExactly(1, 101, 101);
    }
}
