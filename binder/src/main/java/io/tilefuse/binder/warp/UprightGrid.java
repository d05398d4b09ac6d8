package io.tilefuse.binder.warp;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.RegularNumbers;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Chooses a regular grid with north up. What it is not told, it takes from a source as {@code gdalwarp} does: the box around
 * the source, and square cells of which the source's diagonal has as many as before.
 *
 * @param steps the width and the height of a cell
 */
public record UprightGrid(MapGrid source, Optional<Crs> crs, Optional<Sides> steps, Optional<MapBounds> bounds) {
    /** The source is surveyed at so many points along each side. */
    private static final int PROBES = 41;

    /** A curvilinear one may bend anywhere, and is surveyed at so many cells. */
    private static final int MESH_PROBES = 200;

    public record Sides(double x, double y) {}

    public record MapBounds(double west, double south, double east, double north) {
        public MapBounds {
            if (!(west < east && south < north && Double.isFinite(east - west + north - south))) {
                throw ErrorCode.BAD_OPERAND
                        .error("bounds must give the least x and y, and then the greatest")
                        .advise("For example: bounds(5 47, 15 55). Across the date line, write 170 to 190.");
            }
        }

        public boolean contains(double x, double y) {
            return west <= x && x <= east && south <= y && y <= north;
        }

        /** The grid of so many columns and rows that fills these bounds. */
        public MapGrid grid(double columns, double rows, Optional<Crs> crs) {
            return grid(columns, rows, new Sides((east - west) / columns, (north - south) / rows), crs);
        }

        MapGrid grid(double columns, double rows, Sides steps, Optional<Crs> crs) {
            if (!(columns >= 1 && rows >= 1 && Math.max(columns, rows) <= Coordinates.MOST_LISTED)) {
                throw ErrorCode.LIMIT_EXCEEDED
                        .error(
                                "a grid must have from 1 to %,d cells along each side, not %,.0f by %,.0f",
                                Coordinates.MOST_LISTED, columns, rows)
                        .advise("Steps and bounds are in the units of the new system, such as metres or degrees.");
            }
            return MapGrid.of(
                    new RegularNumbers(west + steps.x() / 2, steps.x(), (long) columns),
                    new RegularNumbers(north - steps.y() / 2, -steps.y(), (long) rows),
                    crs);
        }
    }

    public MapGrid choose() {
        if (steps.isPresent() && bounds.isPresent()) {
            return withSteps(bounds.get(), steps.get());
        }
        MapGrid plane = plane();
        GridPair forwards = forwards(plane);
        double[][] probes = probe(forwards, plane);
        MapBounds around = around(probes, plane);
        if (steps.isPresent()) {
            return withSteps(around, steps.get());
        }
        Sides usual = forwards.shareAxes() ? ownSteps() : squareSteps(probes, around);
        return bounds.map(given -> given.grid(
                        count(given.east() - given.west(), usual.x()),
                        count(given.north() - given.south(), usual.y()),
                        crs))
                .orElseGet(() -> withSteps(around, usual));
    }

    /** The box around the source, in the new system. */
    public MapBounds around() {
        MapGrid plane = plane();
        return around(probe(forwards(plane), plane), plane);
    }

    private double[][] probe(GridPair forwards, MapGrid plane) {
        return source.mesh() == null ? survey(forwards, plane) : surveyMesh(forwards, plane);
    }

    private MapGrid plane() {
        return MapGrid.of(source.x(), source.y(), crs);
    }

    private GridPair forwards(MapGrid plane) {
        return new GridPair(new MapGrid(unit(), unit(), plane.inDegrees(), plane.crs(), null, null), source);
    }

    private static Numbers unit() {
        return new RegularNumbers(0, 1, 1);
    }

    private MapGrid withSteps(MapBounds box, Sides sides) {
        return box.grid(
                count(box.east() - box.west(), sides.x()), count(box.north() - box.south(), sides.y()), sides, crs);
    }

    private static double count(double length, double step) {
        return Math.max(1, Math.floor(length / step + 0.5));
    }

    private static double[] ends(Numbers axis) {
        boolean descends = axis.get(axis.size() - 1) < axis.get(0);
        return descends
                ? new double[] {axis.end(0), axis.start(axis.size() - 1)}
                : new double[] {axis.start(0), axis.end(axis.size() - 1)};
    }

    /** Points all over the source, in the new system. A map that can go on past its edge is not cut there. */
    private double[][] survey(GridPair forwards, MapGrid plane) {
        double[] across = ends(source.x());
        double[] down = ends(source.y());
        double pole = source.turn() > 0 && source.rotation() == null && !forwards.shareAxes()
                ? source.turn() / 4
                : Double.POSITIVE_INFINITY;
        double period = forwards.shareAxes() ? 0 : plane.period();
        double middle = forwards.exact((across[0] + across[1]) / 2, (down[0] + down[1]) / 2)[0];
        double[][] probes = new double[PROBES * PROBES][];
        for (int n = 0; n < probes.length; n++) {
            int row = n / PROBES;
            double y = down[0] + (down[1] - down[0]) * row / (PROBES - 1);
            probes[n] = forwards.exact(
                    across[0] + (across[1] - across[0]) * (n % PROBES) / (PROBES - 1),
                    Math.max(-pole, Math.min(pole, y)));
            if (period > 0 && !Double.isNaN(middle)) {
                probes[n][0] += period * Math.rint((middle - probes[n][0]) / period);
            }
        }
        return probes;
    }

    /** The corners of cells all over a curvilinear source. Those of a map that can go on past its edge leave out their widest gap. */
    private double[][] surveyMesh(GridPair forwards, MapGrid plane) {
        CellEdges columns = CellEdges.ofColumns(source);
        CellEdges rows = CellEdges.ofRows(source);
        double[][] probes = someEdges(rows)
                .boxed()
                .flatMap(y -> someEdges(columns).mapToObj(x -> forwards.exact(x, y)))
                .filter(probe -> !Double.isNaN(probe[0]))
                .toArray(double[][]::new);
        double period = plane.period();
        if (period > 0 && probes.length > 0) {
            Stream.of(probes).forEach(probe -> probe[0] -= period * Math.rint(probe[0] / period));
            double[] xs =
                    Stream.of(probes).mapToDouble(probe -> probe[0]).sorted().toArray();
            int west = IntStream.range(0, xs.length)
                    .boxed()
                    .max(Comparator.comparingDouble(
                            n -> n == 0 ? xs[0] + period - xs[xs.length - 1] : xs[n] - xs[n - 1]))
                    .orElseThrow();
            Stream.of(probes).filter(probe -> probe[0] < xs[west]).forEach(probe -> probe[0] += period);
        }
        return probes;
    }

    private static DoubleStream someEdges(CellEdges edges) {
        int cells = edges.count() / 2;
        int count = Math.min(cells, MESH_PROBES);
        return LongStream.range(0, count)
                .map(n -> n * (cells - 1) / Math.max(1, count - 1))
                .boxed()
                .flatMapToDouble(cell -> DoubleStream.of(edges.get(2 * cell), edges.get(2 * cell + 1)));
    }

    private MapBounds around(double[][] probes, MapGrid plane) {
        DoubleSummaryStatistics x = range(probes, 0);
        DoubleSummaryStatistics y = range(probes, 1);
        if (!(x.getMin() < x.getMax() && y.getMin() < y.getMax())) {
            throw ErrorCode.NO_SUCH_COORDINATE
                    .error("the array lies on a part of the globe that the new system does not show")
                    .advise("Choose another system.");
        }
        GridPair backwards = new GridPair(source, plane);
        double period = plane.period();
        if (period == 0 || backwards.shareAxes()) {
            return new MapBounds(x.getMin(), y.getMin(), x.getMax(), y.getMax());
        }
        // A cylinder has no place for the poles, and its map is square at most.
        double limit = plane.turn() > 0 ? period / 4 : period / 2;
        boolean hasNorth = plane.turn() > 0 && holds(backwards, limit);
        boolean hasSouth = plane.turn() > 0 && holds(backwards, -limit);
        boolean goesRound = hasNorth || hasSouth || x.getMax() - x.getMin() > period * (1 - 2.0 / PROBES);
        return new MapBounds(
                goesRound ? -period / 2 : x.getMin(),
                hasSouth ? -limit : Math.max(-limit, y.getMin()),
                goesRound ? period / 2 : x.getMax(),
                hasNorth ? limit : Math.min(limit, y.getMax()));
    }

    private static boolean holds(GridPair backwards, double pole) {
        double[] point = backwards.exact(0, pole);
        return backwards.columns().placeAt(point[0]) >= 0 && backwards.rows().placeAt(point[1]) >= 0;
    }

    private static DoubleSummaryStatistics range(double[][] probes, int coordinate) {
        return Stream.of(probes)
                .mapToDouble(probe -> probe[coordinate])
                .filter(Double::isFinite)
                .summaryStatistics();
    }

    private Sides ownSteps() {
        double[] across = ends(source.x());
        double[] down = ends(source.y());
        return new Sides(
                Math.abs(across[1] - across[0]) / (double) source.x().size(),
                Math.abs(down[1] - down[0]) / (double) source.y().size());
    }

    /** Where the source's corners do not span its box, as on a map of the world, the box's diagonal serves. */
    private Sides squareSteps(double[][] probes, MapBounds box) {
        double[] first = probes[0];
        double[] last = probes[probes.length - 1];
        double own = Math.hypot(last[0] - first[0], last[1] - first[1]);
        double ofBox = Math.hypot(box.east() - box.west(), box.north() - box.south());
        double diagonal = source.mesh() == null && own > ofBox / 2 && own <= ofBox * (1 + 1e-9) ? own : ofBox;
        double side = diagonal
                / Math.hypot((double) source.x().size(), (double) source.y().size());
        return new Sides(side, side);
    }
}
