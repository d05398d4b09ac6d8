package io.tilefuse.geometry.shape;

import static io.tilefuse.geometry.shape.ShapeSamples.assertRefused;
import static io.tilefuse.geometry.shape.ShapeSamples.vertices;
import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Summary;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MaskTest {
    private static final long SEED = 8803;

    private final Random random = new Random(SEED);

    @Test
    void anEdgeHasTheSameCellsInBothDirections() {
        assertThat(picture(Mask.ofChain(vertices("0 0, 2 4")))).containsExactly("##...", "..##.", "....#");
        assertThat(picture(Mask.ofChain(vertices("2 4, 0 0")))).containsExactly("##...", "..##.", "....#");
        assertThat(picture(Mask.ofChain(vertices("3 3, 3 3")))).containsExactly("#");
    }

    @Test
    void aHoleKeepsItsOutlineAndSparesAnIsland() {
        List<Vertices> island = List.of(vertices("3 3, 3 4"));
        List<Vertices> frame = List.of(vertices("0 0, 0 7, 6 7, 6 0"), vertices("1 1, 1 6, 5 6, 5 1"));
        assertThat(picture(Mask.ofPolygons(List.of(island, frame))))
                .containsExactly("########", "########", "##....##", "##.##.##", "##....##", "########", "########");
    }

    @Test
    void chainsAndRingsFollowTheDefinitionInEveryWindow() {
        for (int round = 0; round < 120; round++) {
            Vertices first = ShapeSamples.random(random, 2 + random.nextInt(12), 2, 1 + random.nextInt(25));
            Vertices second = ShapeSamples.random(random, 3, 2, 30);
            assertCells(Mask.ofChain(first), (row, column) -> isOnChain(first, row, column));
            assertCells(
                    Mask.ofPolygons(List.of(List.of(first), List.of(second))),
                    (row, column) -> isInRing(first, row, column) || isInRing(second, row, column));
        }
    }

    @Test
    void holesAreCutOrRefusedByTheirCells() {
        Vertices outer = vertices("-60 -55, -10 -35, 58 -60, 60 60, 0 30, -50 57");
        int refused = 0;
        for (int round = 0; round < 60; round++) {
            List<Vertices> rings =
                    List.of(outer, ShapeSamples.random(random, 3, 2, 50), ShapeSamples.random(random, 4, 2, 25));
            List<Vertices> holes = rings.subList(1, 3);
            Domain box = holes.get(0).box();
            if (Grid.slabs(box, 1).cut(box).stream()
                    .anyMatch(cell -> isInRing(holes.get(0), cell.lo(0), cell.lo(1))
                            && !isInRing(outer, cell.lo(0), cell.lo(1)))) {
                assertRefused(ErrorCode.HOLE_OUTSIDE, () -> Mask.ofPolygons(List.of(rings)));
                refused++;
                continue;
            }
            assertCells(
                    Mask.ofPolygons(List.of(rings)),
                    (row, column) -> rings.stream().anyMatch(ring -> isOnChain(ring.closed(), row, column))
                            || (isInside(outer, row, column)
                                    && holes.stream().noneMatch(hole -> isInside(hole, row, column))));
        }
        assertThat(refused).isBetween(10, 50);
    }

    @Test
    void aLargeOutlineIsMostlySettledWithoutPainting() {
        int count = 100_000;
        long radius = 34_000;
        Vertices circle = Vertices.of(IntStream.range(0, count)
                .mapToDouble(n -> 2 * Math.PI * n / count)
                .mapToObj(angle ->
                        new long[] {Math.round(radius * Math.cos(angle)), Math.round(radius * Math.sin(angle))})
                .toList());
        Mask mask = Mask.ofPolygons(List.of(List.of(circle)));
        List<TileRef> windows = mask.tiles(mask.domain());
        long area = 0;
        int painted = 0;
        for (TileRef window : windows) {
            List<Summary> known = window.summaries();
            painted += known.isEmpty() ? 1 : 0;
            area += known.isEmpty() ? countSet(window) : known.get(0).sum();
        }
        assertThat(painted).isLessThan(windows.size() / 10);
        assertThat((double) area).isBetween(Math.PI * radius * radius, Math.PI * (radius + 1) * (radius + 1));
    }

    @Test
    void theWidestShapeIsExactFarFromZero() {
        long far = 1L << 59;
        long side = (1L << 31) - 1;
        Vertices triangle = Vertices.of(
                List.of(new long[] {far, far}, new long[] {far + side, far + side}, new long[] {far + side, far}));
        Domain corner = Domain.ofExtents(3, 3).movedTo(new long[] {far + side - 3, far + side - 3});
        assertThat(picture(Mask.ofPolygons(List.of(List.of(triangle))), corner)).containsExactly("#..", "##.", "###");
        assertRefused(ErrorCode.LIMIT_EXCEEDED, () -> vertices("0 0, 0 2147483648"));
    }

    @Test
    void aHugeHoleIsCheckedUnlessItHugsTheOutline() {
        Vertices outer = vertices("0 0, 2000000000 0, 2000000000 2000000000");
        Mask mask =
                Mask.ofPolygons(List.of(List.of(outer, vertices("0 0, 1900000000 5000000, 1900000000 1000000000"))));
        assertThat(picture(mask, Domain.parse("[1899999999:1900000001,9000000:9000000]")))
                .containsExactly(".", "#", "#");
        assertRefused(
                ErrorCode.LIMIT_EXCEEDED,
                () -> Mask.ofPolygons(List.of(List.of(outer, vertices("0 0, 1900000000 1900000000, 1900000000 9")))));
    }

    @Test
    void verticesMustBeEnoughAndAlike() {
        assertRefused(ErrorCode.TOO_FEW_VERTICES, () -> vertices("1 2"));
        assertRefused(ErrorCode.UNEQUAL_VERTICES, () -> vertices("1 2, 3 4 5"));
    }

    /** Compares the cells, and any summary, of windows of a random size. */
    private void assertCells(Mask mask, BiPredicate<Long, Long> expected) {
        Grid grid = new Grid(Domain.ofExtents(1 + random.nextInt(20), 1 + random.nextInt(20)));
        for (Domain part : grid.cut(mask.domain())) {
            TileRef window = mask.tiles(part).get(0);
            byte[] cells = new byte[(int) part.cells()];
            for (int n = 0; n < cells.length; n++) {
                cells[n] = (byte)
                        (expected.test(part.lo(0) + n / part.extent(1), part.lo(1) + n % part.extent(1)) ? 1 : 0);
            }
            assertThat(window.load().channel(0).values())
                    .as("seed %d, %s", SEED, part)
                    .isEqualTo(cells);
            for (Summary summary : window.summaries()) {
                long set = countSet(window);
                assertThat(summary).isEqualTo(new Summary(cells.length, 0, set / cells.length, Long.signum(set), set));
            }
        }
    }

    private static long countSet(TileRef window) {
        long count = 0;
        for (byte cell : (byte[]) window.load().channel(0).values()) {
            count += cell;
        }
        return count;
    }

    private static boolean isInRing(Vertices ring, long row, long column) {
        return isInside(ring, row, column) || isOnChain(ring.closed(), row, column);
    }

    private static boolean isInside(Vertices ring, long row, long column) {
        boolean inside = false;
        for (int n = 0; n < ring.size(); n++) {
            long[] a = ring.point(n);
            long[] b = ring.point((n + 1) % ring.size());
            inside ^= (a[1] > column) != (b[1] > column)
                    && row < a[0] + (double) ((b[0] - a[0]) * (column - a[1])) / (b[1] - a[1]);
        }
        return inside;
    }

    private static boolean isOnChain(Vertices chain, long row, long column) {
        long[] cell = {row, column};
        for (int n = 1; n < chain.size(); n++) {
            long[] a = chain.point(n - 1);
            long[] b = chain.point(n);
            int major = Math.abs(a[0] - b[0]) >= Math.abs(a[1] - b[1]) ? 0 : 1;
            long[] start = a[major] <= b[major] ? a : b;
            long[] end = a[major] <= b[major] ? b : a;
            long run = end[major] - start[major];
            long rise = end[1 - major] - start[1 - major];
            long step = cell[major] - start[major];
            long moved = run == 0 ? 0 : -Math.floorDiv(run / 2 - step * Math.abs(rise), run);
            if (step >= 0 && step <= run && cell[1 - major] == start[1 - major] + Long.signum(rise) * moved) {
                return true;
            }
        }
        return false;
    }

    private static List<String> picture(Mask mask) {
        return picture(mask, mask.domain());
    }

    private static List<String> picture(Mask mask, Domain window) {
        byte[] cells = (byte[]) mask.tiles(window).get(0).load().channel(0).values();
        int width = (int) window.extent(1);
        List<String> rows = new ArrayList<>();
        for (int first = 0; first < cells.length; first += width) {
            StringBuilder row = new StringBuilder();
            for (byte cell : Arrays.copyOfRange(cells, first, first + width)) {
                row.append(cell == 1 ? '#' : '.');
            }
            rows.add(row.toString());
        }
        return rows;
    }
}
