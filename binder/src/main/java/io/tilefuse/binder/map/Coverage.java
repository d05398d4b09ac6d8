package io.tilefuse.binder.map;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The cells of a map that some figures cover. A polygon covers those whose centres it holds; a centre on its upper or
 * right edge counts and no other, so polygons that share an edge share no cell. Lines and points cover what they touch.
 */
public final class Coverage {
    private static final double TURN = 360;
    private static final int MOST_RUNS = 1 << 22;

    private final Ruler x;
    private final Ruler y;
    private final List<RowRun> runs = new ArrayList<>();
    private final BitSet columns = new BitSet();
    private final BitSet rows = new BitSet();

    /** @param touched whether a polygon also covers every cell that its outline passes through */
    public Coverage(List<Figure> figures, Ruler x, Ruler y, boolean periodic, boolean touched) {
        this.x = x;
        this.y = y;
        for (Figure figure : figures) {
            shiftsOnto(x, figure, periodic).forEach(shift -> cover(figure, shift, touched));
        }
        merge();
    }

    /** The whole turns, in degrees, by which a figure is moved to meet an axis. Only longitudes have others than 0. */
    static DoubleStream shiftsOnto(Ruler x, Figure figure, boolean periodic) {
        DoubleSummaryStatistics across = figure.bounds(0);
        if (periodic) {
            requireLongitudes(across);
        }
        return IntStream.rangeClosed(periodic ? -3 : 0, periodic ? 3 : 0)
                .mapToDouble(turns -> turns * TURN)
                .filter(shift ->
                        across.getMax() + shift >= x.start(0) && across.getMin() + shift <= x.end(x.size() - 1));
    }

    static void requireLongitudes(DoubleSummaryStatistics across) {
        if (Math.max(-across.getMin(), across.getMax()) > 2 * TURN) {
            throw ErrorCode.BAD_GEOMETRY
                    .error(
                            "a shape reaches from x = %s to %s, which are not longitudes",
                            across.getMin(), across.getMax())
                    .advise("Name its system, as in crs(\"EPSG:32633\").");
        }
    }

    private void cover(Figure figure, double shift, boolean touched) {
        StopSignal.check();
        if (figure.isArea()) {
            fill(figure, shift);
            markBox(columns, x, figure.bounds(0), shift);
            markBox(rows, y, figure.bounds(1), 0);
        }
        if (touched || !figure.isArea()) {
            forEachEdge(figure, shift, (x0, y0, x1, y1) -> trace(x0, y0, x1, y1, !figure.isArea()));
        }
    }

    private static void markBox(BitSet marks, Ruler ruler, DoubleSummaryStatistics bounds, double shift) {
        int first = ruler.firstAbove(Math.nextDown(bounds.getMin() + shift));
        int last = ruler.firstAbove(bounds.getMax() + shift) - 1;
        if (first <= last) {
            marks.set(Math.min(ruler.turn(first), ruler.turn(last)), Math.max(ruler.turn(first), ruler.turn(last)) + 1);
        }
    }

    /** Takes an edge, from its lower end. */
    interface EdgeVisitor {
        void visit(double x0, double y0, double x1, double y1);
    }

    static void forEachEdge(Figure figure, double shift, EdgeVisitor visitor) {
        for (double[] path : figure.paths()) {
            for (int n = 0; n < path.length; n += 2) {
                int next = n + 2 < path.length ? n + 2 : figure.isArea() ? 0 : n;
                int low = path[n + 1] <= path[next + 1] ? n : next;
                int high = n + next - low;
                visitor.visit(path[low] + shift, path[low + 1], path[high] + shift, path[high + 1]);
            }
        }
    }

    private record Crossing(int place, double x) {}

    /** Even-odd filling, along the centre line of each row. */
    private void fill(Figure polygon, double shift) {
        List<Crossing> crossings = new ArrayList<>();
        forEachEdge(polygon, shift, (x0, y0, x1, y1) -> {
            for (int place = y.firstAbove(y0); place < y.size() && y.centre(place) <= y1; place++) {
                crossings.add(new Crossing(place, x0 + (x1 - x0) * (y.centre(place) - y0) / (y1 - y0)));
            }
            requireFew(crossings.size() / 2);
        });
        crossings.sort(Comparator.comparingInt(Crossing::place).thenComparingDouble(Crossing::x));
        for (int n = 0; n < crossings.size(); n += 2) {
            add(
                    crossings.get(n).place(),
                    x.firstAbove(crossings.get(n).x()),
                    x.firstAbove(crossings.get(n + 1).x()) - 1);
        }
    }

    /** An outline along a cell's edge does not touch it. A line or a point there must be somewhere: in the upper cell. */
    private void trace(double x0, double y0, double x1, double y1, boolean isThin) {
        int top = y.lastStarting(isThin && y0 == y1 ? Math.nextUp(y1) : y1);
        for (int place = y.firstReaching(y0); place <= top; place++) {
            double from = y0 >= y.start(place) ? x0 : x0 + (x1 - x0) * (y.start(place) - y0) / (y1 - y0);
            double to = y1 <= y.end(place) ? x1 : x0 + (x1 - x0) * (y.end(place) - y0) / (y1 - y0);
            add(
                    place,
                    x.firstReaching(Math.min(from, to)),
                    x.lastStarting(isThin && from == to ? Math.nextUp(to) : Math.max(from, to)));
        }
    }

    private void add(int place, int first, int last) {
        if (first <= last) {
            runs.add(new RowRun(
                    y.turn(place), Math.min(x.turn(first), x.turn(last)), Math.max(x.turn(first), x.turn(last))));
            requireFew(runs.size());
        }
    }

    static void requireFew(long runs) {
        if (runs > MOST_RUNS) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("the shapes cut the rows of the map into more than %,d pieces", MOST_RUNS)
                    .advise("Simplify them, or send them in parts.");
        }
    }

    private void merge() {
        runs.sort(RowRun.IN_ORDER);
        List<RowRun> merged = new ArrayList<>();
        for (RowRun run : runs) {
            RowRun last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
            if (last != null && last.row() == run.row() && last.hi() + 1 >= run.lo()) {
                merged.set(merged.size() - 1, new RowRun(run.row(), last.lo(), Math.max(last.hi(), run.hi())));
            } else {
                merged.add(run);
            }
            rows.set(run.row());
            columns.set(run.lo(), run.hi() + 1);
        }
        runs.clear();
        runs.addAll(merged);
    }

    /** In order, and apart from each other. */
    List<RowRun> runs() {
        return runs;
    }

    public boolean isEmpty() {
        return runs.isEmpty();
    }

    /** The rows of the figures' box. */
    public Interval rows() {
        return new Interval(rows.nextSetBit(0), rows.length() - 1);
    }

    /** The columns that lie in the box of any of the figures. */
    public int[] columns() {
        return columns.stream().toArray();
    }

    /** A bool for each row and column of the map. */
    public TiledArray mask() {
        return mask(runs, Domain.ofExtents(y.length(), x.length()));
    }

    /** The runs are in order. */
    static TiledArray mask(List<RowRun> runs, Domain map) {
        return new PaintedArray(Atom.BOOL, map, (box, tile) -> {
            int found = Collections.binarySearch(runs, new RowRun((int) box.lo(0), 0, 0), RowRun.IN_ORDER);
            for (int n = found < 0 ? -found - 1 : found;
                    n < runs.size() && runs.get(n).row() <= box.hi(0);
                    n++) {
                RowRun run = runs.get(n);
                long row = (run.row() - box.lo(0)) * box.extent(1) - box.lo(1);
                if (run.lo() <= box.hi(1) && run.hi() >= box.lo(1)) {
                    Arrays.fill(
                            (byte[]) tile.channel(0).values(),
                            (int) (row + Math.max(run.lo(), box.lo(1))),
                            (int) (row + Math.min(run.hi(), box.hi(1)) + 1),
                            (byte) 1);
                }
            }
        });
    }
}
