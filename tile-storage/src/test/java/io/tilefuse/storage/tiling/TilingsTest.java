package io.tilefuse.storage.tiling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Tiling;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TilingsTest {
    private static final long LARGE = Tiling.DEFAULT_SIZE;
    private static final Interval OPEN = new Interval(0, Interval.OPEN_HI);

    private static List<Domain> domains(String... texts) {
        return Stream.of(texts).map(Domain::parse).toList();
    }

    /** The tiles of a char array, which must make it up exactly. */
    private static List<Domain> cut(Tiling tiling, String text) {
        Domain domain = Domain.parse(text);
        List<Domain> boxes = List.copyOf(Tilings.cut(tiling, domain, 1).boxes());
        assertThat(boxes.stream().mapToLong(Domain::cells).sum()).isEqualTo(domain.cells());
        assertThat(BoxSets.subtract(domain, boxes)).isEmpty();
        return boxes;
    }

    private static Tiling aligned(String proportions, long size) {
        return new Tiling.Aligned(Domain.parse(proportions).intervals(), size);
    }

    private static long[] defaultTile(int cellBytes, long... extents) {
        return Tilings.cut(new Tiling.Default(), Domain.ofExtents(extents), cellBytes)
                .grid()
                .unit()
                .extents();
    }

    private static void assertRefused(Tiling tiling, String domain, String message) {
        assertThatThrownBy(() -> Tilings.cut(tiling, Domain.parse(domain), 2))
                .hasMessageContainingAll("error 10005", message);
    }

    @Test
    void theDefaultIsNearlyCubicAndShortAxesGiveWay() {
        assertThat(defaultTile(1, 68_000, 68_000)).containsExactly(1024, 1024);
        assertThat(defaultTile(4, 240, 512, 512)).containsExactly(64, 64, 64);
        assertThat(defaultTile(4, 3, 4096, 4096)).containsExactly(4, 256, 256);
        assertThat(defaultTile(8, 100_000, 2)).containsExactly(65_536, 2);
        assertThat(defaultTile(8, 99, 99, 99, 99)).containsExactly(8, 16, 16, 64);
        assertThat(defaultTile(1, 1)).containsExactly(1);
    }

    @Test
    void alignedGivesOpenAxesWhatFitsFromTheLast() {
        assertThat(cut(new Tiling.Aligned(List.of(OPEN, OPEN), 30), "[0:9,0:6]"))
                .isEqualTo(domains("[0:3,0:6]", "[4:7,0:6]", "[8:9,0:6]"));
        assertThat(cut(new Tiling.Aligned(List.of(OPEN, new Interval(0, 2)), 20), "[1:10,1:4]"))
                .isEqualTo(domains("[1:10,1:2]", "[1:10,3:4]"));
    }

    @Test
    void alignedScalesProportionsToTheSize() {
        assertThat(cut(aligned("[0:9,0:9]", 200), "[0:99,0:99]").get(0)).hasToString("[0:13,0:13]");
        assertThat(cut(aligned("[0:9,0:9]", 110), "[0:99,0:99]").get(0)).hasToString("[0:9,0:9]");
        assertThat(cut(aligned("[0:0,0:59,0:59]", 3600), "[0:9,0:99,0:99]").get(0))
                .hasToString("[0:0,0:59,0:59]");
        assertThat(cut(aligned("[1:1,1:1]", LARGE), "[0:4999,0:4999]").get(0)).hasToString("[0:2047,0:2047]");
    }

    @Test
    void regularRepeatsFromItsOwnPlaceWithoutPadding() {
        assertThat(cut(new Tiling.Regular(Domain.parse("[0:3,0:3]"), 1), "[1:10,1:7]"))
                .isEqualTo(domains("[1:3,1:3]", "[1:3,4:7]", "[4:7,1:3]", "[4:7,4:7]", "[8:10,1:3]", "[8:10,4:7]"));
    }

    @Test
    void directionalCutsAfterEachCoordinate() {
        List<List<Long>> cuts = List.of(List.of(1L, 4L, 10L), List.of());
        assertThat(cut(new Tiling.Directional(cuts, false, 9), "[1:10,0:5]"))
                .isEqualTo(domains("[1:4,0:5]", "[5:10,0:5]"));
        assertThat(cut(new Tiling.Directional(cuts, true, 9), "[1:10,0:5]"))
                .allMatch(box -> box.cells() <= 9 && (box.hi(0) <= 4 || box.lo(0) >= 5));
    }

    @Test
    void anAreaOfInterestIsOneTileWithFourAroundIt() {
        List<Domain> area = domains("[5:9,5:9]");
        assertThat(cut(new Tiling.Interest(area, Tiling.SizeRule.SUBTILING, LARGE), "[0:19,0:19]"))
                .hasSize(5)
                .containsAll(area);
        assertThat(cut(new Tiling.Interest(area, Tiling.SizeRule.NO_LIMIT, 25), "[0:19,0:19]"))
                .hasSize(5);
        assertThat(cut(new Tiling.Interest(area, Tiling.SizeRule.SUBTILING, 25), "[0:19,0:19]"))
                .containsAll(area)
                .allMatch(box -> box.cells() <= 25);
    }

    @ParameterizedTest
    @EnumSource(Tiling.SizeRule.class)
    void noTileCrossesTheBorderOfOverlappingAreas(Tiling.SizeRule rule) {
        Random random = new Random(4);
        List<Domain> areas = Stream.generate(
                        () -> Domain.ofExtents(random.longs(3, 1, 12).toArray())
                                .movedTo(random.longs(3, -10, 10).toArray()))
                .limit(12)
                .toList();
        assertThat(cut(new Tiling.Interest(areas, rule, 300), "[-10:19,-10:19,-10:19]"))
                .allMatch(box -> areas.stream().allMatch(area -> area.contains(box) || !area.intersects(box)));
    }

    @Test
    void statisticMergesSimilarAreasAndDropsRareOnes() {
        List<Domain> log = domains("[10:20]", "[11:22]", "[9:20]", "[60:70]");
        assertThat(cut(new Tiling.Statistic(log, OptionalLong.of(2), OptionalDouble.of(0.5), LARGE), "[0:99]"))
                .containsExactlyInAnyOrderElementsOf(domains("[0:8]", "[9:22]", "[23:99]"));
        assertThat(cut(new Tiling.Statistic(log, OptionalLong.of(0), OptionalDouble.of(0.5), LARGE), "[0:99]"))
                .hasSize(1);
    }

    @Test
    void nonsenseIsRefused() {
        assertRefused(aligned("[0:9]", LARGE), "[0:9,0:9]", "is 1-D");
        assertRefused(aligned("[0:9]", 1), "[0:9]", "no room for a cell");
        assertRefused(new Tiling.Regular(Domain.parse("[0:199999999]"), 1), "[0:999999999]", "more than 256 MB");
        assertRefused(new Tiling.Directional(List.of(List.of(0L, 8L)), false, LARGE), "[0:9]", "do not span");
        assertRefused(new Tiling.Directional(List.of(List.of(0L, 5L, 5L, 9L)), false, LARGE), "[0:9]", "out of order");
        assertRefused(new Tiling.Interest(domains("[20:29]"), Tiling.SizeRule.NO_LIMIT, LARGE), "[0:9]", "outside");
        assertRefused(
                new Tiling.Statistic(domains("[0:1]"), OptionalLong.empty(), OptionalDouble.of(2), LARGE),
                "[0:9]",
                "threshold");
    }

    @Test
    void appendingCellByCellRewritesEachAFewTimes() {
        Domain slot = Domain.ofExtents(1 << 20);
        List<Domain> tiles = new ArrayList<>();
        long rewritten = 0;
        for (int cell = 0; cell < 10_000; cell++) {
            tiles.add(slot.with(0, cell, cell));
            for (Domain merged : MergePolicy.due(slot, tiles).stream().toList()) {
                tiles.removeIf(merged::contains);
                tiles.add(merged);
                rewritten += merged.cells();
            }
        }
        assertThat(tiles).hasSizeLessThan(64);
        assertThat(rewritten).isLessThan(8 * 10_000);
    }
}
