package io.tilefuse.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.space.Relocation;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.tiles.StoredTile;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RelocationTest extends StoreFixture {
    @BeforeEach
    void createFourTiles() {
        create(
                "GreySet",
                "[0:15,0:1]",
                CellSamples.regular("[0:3,0:1]"),
                (point, channel) -> 10 * point.get(0) + point.get(1));
    }

    @Test
    void droppingStepsRewritesOnlyTheTileThatIsCut() {
        List<Long> before = tileIds();

        relocate(Relocation.keeping(Domain.parse("[6:15,0:1]"), Domain.parse("[0:15,0:1]")));

        assertThat(tileIds())
                .hasSize(3)
                .endsWith(before.get(2), before.get(3))
                .doesNotContain(before.get(0), before.get(1));
        assertThat(firstColumn()).containsExactly(60L, 70L, 80L, 90L, 100L, 110L, 120L, 130L, 140L, 150L);
    }

    @Test
    void aNewStepStretchesItsTileAndIsAHole() {
        List<Long> before = tileIds();

        relocate(new Relocation(
                Domain.parse("[0:16,0:1]"),
                List.of(
                        Relocation.runsOf(new Interval(0, 15), index -> index < 6 ? index : index + 1),
                        Relocation.runsOf(new Interval(0, 1), index -> index))));

        assertThat(tileIds()).hasSize(4).contains(before.get(0), before.get(2), before.get(3));
        assertThat(firstColumn().subList(4, 10)).containsExactly(40L, 50L, null, 60L, 70L, 80L);
    }

    private void relocate(Relocation relocation) {
        commit(change ->
                change.relocate(CellSamples.first(change.base(), "c"), relocation, Metadata.plain(2, Atom.CHAR)));
        store.collectGarbage();
        reopen();
    }

    private List<Long> tileIds() {
        return read(snapshot -> {
            StoredArray array = CellSamples.first(snapshot, "c");
            return array.tiles(array.domain()).stream()
                    .sorted(Comparator.comparingLong(tile -> tile.box().lo(0)))
                    .map(tile -> ((StoredTile) tile).id())
                    .toList();
        });
    }

    private List<Long> firstColumn() {
        StoredArray array = array();
        Map<List<Long>, Long> cells = CellSamples.read(array, array.domain(), 0);
        return LongStream.range(0, array.domain().extent(0))
                .mapToObj(row -> cells.get(List.of(row, 0L)))
                .toList();
    }
}
