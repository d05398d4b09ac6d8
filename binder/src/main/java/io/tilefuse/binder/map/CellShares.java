package io.tilefuse.binder.map;

import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.model.axes.Axis;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Finds the share of each cell of a map that some polygons cover, as an area in the map's own coordinates.
 *
 * <p>In each row, a stretch of the outline adds all that lies to its right, or takes it away again. So only the cells that
 * the outline passes through are worked out one by one.
 */
public final class CellShares {
    /** A share this far below a zone's greatest is what rounding leaves where an edge runs along a cell's. */
    private static final double SLIVER = 1e-9;

    private final Ruler x;
    private final Ruler y;
    private final boolean periodic;
    private final double pole;

    /** What a row's stretches add to one column: to it alone, and to it and all after it. */
    private static final class ColumnGain {
        private double own;
        private double onwards;
    }

    public CellShares(Axis xAxis, Axis yAxis) {
        this.x = new Ruler(xAxis);
        this.y = new Ruler(yAxis);
        this.periodic = xAxis.isLongitude();
        this.pole = yAxis.isLatitude() ? 90 : Double.POSITIVE_INFINITY;
    }

    /** Lines and points have no area, and cover nothing. */
    public List<SharedRun> under(List<Figure> figures) {
        List<OutlineSweep.MovedPolygon> polygons = figures.stream()
                .filter(Figure::isArea)
                .flatMap(polygon -> Coverage.shiftsOnto(x, polygon, periodic)
                        .mapToObj(shift -> new OutlineSweep.MovedPolygon(polygon, shift)))
                .toList();
        DoubleSummaryStatistics heights = new DoubleSummaryStatistics();
        polygons.forEach(each -> heights.combine(each.polygon().bounds(1)));
        OutlineSweep outline = new OutlineSweep(polygons);
        List<SharedRun> runs = new ArrayList<>();
        int last = y.lastStarting(heights.getMax());
        for (int row = y.firstReaching(heights.getMin()); row <= last; row++) {
            double bottom = Math.max(-pole, y.start(row));
            double top = Math.min(pole, y.end(row));
            NavigableMap<Integer, ColumnGain> gains = new TreeMap<>();
            outline.sweep(
                    bottom,
                    top,
                    (from, to, height) -> add(Math.min(from, to), Math.max(from, to), height / (top - bottom), gains));
            addRuns(row, gains, runs);
            Coverage.requireFew(runs.size());
        }
        double least = Math.max(
                1e-14,
                SLIVER * runs.stream().mapToDouble(SharedRun::share).max().orElse(0));
        runs.removeIf(run -> run.share() < least);
        return runs;
    }

    private void add(double left, double right, double height, Map<Integer, ColumnGain> gains) {
        int column = x.firstReaching(left);
        for (; column < x.size() && x.start(column) < right; column++) {
            double start = x.start(column);
            double end = x.end(column);
            double from = Math.max(left, start);
            double to = Math.min(right, end);
            double beside = (end - (from + to) / 2) / (end - start);
            gains.computeIfAbsent(column, key -> new ColumnGain()).own +=
                    height * (left == right ? beside : (from - left + (to - from) * beside) / (right - left));
        }
        gains.computeIfAbsent(column, key -> new ColumnGain()).onwards += height;
    }

    private void addRuns(int row, NavigableMap<Integer, ColumnGain> gains, List<SharedRun> runs) {
        double carried = 0;
        int next = 0;
        for (Map.Entry<Integer, ColumnGain> gain : gains.entrySet()) {
            int column = gain.getKey();
            addRun(row, next, column - 1, carried, runs);
            carried += gain.getValue().onwards;
            addRun(row, column, Math.min(column, x.size() - 1), carried + gain.getValue().own, runs);
            next = column + 1;
        }
    }

    private void addRun(int row, int first, int last, double share, List<SharedRun> runs) {
        if (first <= last && share > 0) {
            runs.add(new SharedRun(
                    y.turn(row),
                    Math.min(x.turn(first), x.turn(last)),
                    Math.max(x.turn(first), x.turn(last)),
                    Math.min(1, share)));
        }
    }
}
