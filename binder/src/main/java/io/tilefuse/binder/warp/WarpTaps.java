package io.tilefuse.binder.warp;

import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.remap.Remapper;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Tells where the taps of a warp lie. */
final class WarpTaps implements Remapper {
    /** A box is surveyed at so many points along each side. */
    private static final int PROBES = 17;

    private final GridPair pair;
    private final Resampling method;
    private final AreaPlane plane;
    private final CellEdges columns;
    private final CellEdges rows;
    private final double density;

    WarpTaps(GridPair pair, Resampling method) {

        this.pair = pair;
        this.method = method;
        this.plane = new AreaPlane(pair);
        this.columns = CellEdges.ofColumns(pair.target());
        this.rows = CellEdges.ofRows(pair.target());
        this.density = measureDensity();
    }

    @Override
    public double density() {
        return density;
    }

    /** The median over those of some cells of the target that lie on the source. */
    private double measureDensity() {
        Domain all = pair.target().cells();
        double[] found = IntStream.range(0, PROBES * PROBES)
                .mapToDouble(n -> cellsUnder(
                        (2L * (n / PROBES) + 1) * all.extent(0) / (2 * PROBES),
                        (2L * (n % PROBES) + 1) * all.extent(1) / (2 * PROBES)))
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        double most = (double) pair.source().cells().cells();
        return Math.min(most, found.length == 0 ? most / (double) all.cells() : found[found.length / 2]);
    }

    private double cellsUnder(long row, long column) {
        Numbers x = pair.target().x();
        Numbers y = pair.target().y();
        // A small step, since a large cell may reach round the globe.
        double share = 1.0 / 64;
        double[] centre = pair.exact(x.get(column), y.get(row));
        double[] across = pair.exact(x.get(column) + share * (x.end(column) - x.start(column)), y.get(row));
        double[] down = pair.exact(x.get(column), y.get(row) + share * (y.end(row) - y.start(row)));
        int placeX = pair.columns().placeAt(centre[0]);
        int placeY = pair.rows().placeAt(centre[1]);
        if (placeX < 0 || placeY < 0) {
            return Double.NaN;
        }
        double area = (across[0] - centre[0]) * (down[1] - centre[1]) - (across[1] - centre[1]) * (down[0] - centre[0]);
        return Math.abs(area) / (share * share) / side(pair.columns(), placeX) / side(pair.rows(), placeY);
    }

    private static double side(SourceAxis axis, int place) {
        return axis.ruler().end(place) - axis.ruler().start(place);
    }

    /** Between the probes a point strays no further than neighbouring probes differ, unless a probe has no place at all. */
    @Override
    public Domain span(Domain box) {
        if (pair.target().mesh() != null) {
            return pair.source().cells();
        }
        DoubleSummaryStatistics across = extent(pair.target().x(), box.interval(1));
        DoubleSummaryStatistics down = extent(pair.target().y(), box.interval(0));
        double[][] probes = new double[PROBES * PROBES][];
        Arrays.setAll(probes, n -> pair.exact(between(across, n % PROBES), between(down, n / PROBES)));
        if (Stream.of(probes).anyMatch(probe -> Double.isNaN(probe[0]))) {
            return pair.source().cells();
        }
        return Domain.of(List.of(span(pair.rows(), probes, 1), span(pair.columns(), probes, 0)));
    }

    private static DoubleSummaryStatistics extent(Numbers cells, Interval offsets) {
        return LongStream.rangeClosed(offsets.lo(), offsets.hi())
                .filter(n -> !(cells instanceof RegularNumbers) || n == offsets.lo() || n == offsets.hi())
                .boxed()
                .flatMapToDouble(n -> DoubleStream.of(cells.start(n), cells.end(n)))
                .summaryStatistics();
    }

    private static double between(DoubleSummaryStatistics range, int probe) {
        return range.getMin() + (range.getMax() - range.getMin()) * probe / (PROBES - 1);
    }

    private Interval span(SourceAxis axis, double[][] probes, int coordinate) {
        DoubleSummaryStatistics range =
                Stream.of(probes).mapToDouble(probe -> probe[coordinate]).summaryStatistics();
        double stray = 0;
        for (int n = 0; n < probes.length && !pair.shareAxes(); n++) {
            double here = probes[n][coordinate];
            stray = Math.max(stray, Math.abs(here - probes[n % PROBES == 0 ? n : n - 1][coordinate]));
            stray = Math.max(stray, Math.abs(here - probes[n < PROBES ? n : n - PROBES][coordinate]));
        }
        return axis.offsets(range.getMin() - 2 * stray, range.getMax() + 2 * stray, method.radius() + 1);
    }

    @Override
    public List<SourcePart> parts(Domain box, long cells) {
        return method.curve()
                .map(curve -> new Interpolation(pair, box, curve, method.radius()).parts(cells))
                .orElseGet(() -> new Overlaps(
                                new CellOutlines(pair, plane, columns, rows, box), plane, method.statistic() == null)
                        .parts(cells));
    }
}
