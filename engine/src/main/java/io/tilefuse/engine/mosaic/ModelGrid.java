package io.tilefuse.engine.mosaic;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.binder.map.Ruler;
import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.binder.warp.Resampling;
import io.tilefuse.binder.warp.UprightGrid;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.ingest.join.SourceVariable;
import io.tilefuse.ingest.join.TargetGrid;
import io.tilefuse.ingest.join.WorkerThreads;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;

/** The map of another array, as {@code --like} names it. Each file gets the window of it that it may reach. */
final class ModelGrid implements TargetGrid {
    /** The box around a file is found from some of its points. Its edges may bulge between them by this share of it. */
    private static final double BULGE = 1.0 / 64;

    /** A file that reaches into a cell by less than this share of its own width only touches it. */
    private static final double ROUNDING = 1e-10;

    private final MapFrame model;
    private final Resampling method;

    private final MapGrid grid;

    /** Of x and y. A curvilinear grid has none, and each file gets the whole of it. */
    private final List<Ruler> rulers;

    ModelGrid(MapFrame model, Resampling method) {
        this.model = model;
        this.method = method;
        this.rulers = model.grid().mesh() == null ? List.of(new Ruler(model.x()), new Ruler(model.y())) : List.of();
        this.grid = model.grid();
    }

    @Override
    public Regridded regrid(List<SourceVariable> sources, WorkerThreads threads) {
        List<Optional<Domain>> windows = MapFrame.forEach(sources, threads, this::windowUnder);
        List<SourceVariable> reaching = new ArrayList<>();
        SourceVariable first = null;
        for (int n = 0; n < sources.size(); n++) {
            if (windows.get(n).isPresent()) {
                first = first == null ? sources.get(n) : first;
                reaching.add(model.receive(sources.get(n), windows.get(n).get(), method));
            }
        }
        if (first == null) {
            throw ErrorCode.BAD_IMPORT
                    .error(
                            "%s beside the grid that --like names",
                            sources.size() == 1 ? sources.get(0) + " lies" : "all the files lie")
                    .advise("For a map that grows with its files, give --crs and --step.");
        }
        return new Regridded(reaching, model.receive(first, model.cells(), method));
    }

    private Optional<Domain> windowUnder(MapFrame file) {
        UprightGrid.MapBounds box;
        try {
            box = file.boundsIn(model);
        } catch (RasqlException e) {
            if (e.number() != ErrorCode.NO_SUCH_COORDINATE.number()) {
                throw e;
            }
            return Optional.empty();
        }
        if (rulers.isEmpty()) {
            return Optional.of(model.cells());
        }
        boolean straight = file.x().numbers().isPresent()
                && file.grid()
                        .system()
                        .flatMap(own -> grid.system().map(other -> ReferenceSystems.same(own, other)))
                        .orElse(true);
        double margin = straight ? -ROUNDING : BULGE;
        DoubleSummaryStatistics across = new DoubleSummaryStatistics();
        DoubleSummaryStatistics down = new DoubleSummaryStatistics();
        for (double x : widened(box.west(), box.east(), margin)) {
            for (double y : widened(box.south(), box.north(), margin)) {
                double[] corner = model.rotation()
                        .map(turned -> turned.columnAndRow(x, y))
                        .orElse(new double[] {x, y});
                across.accept(corner[0]);
                down.accept(corner[1]);
            }
        }
        return window(model.x(), rulers.get(0), across, model.rotation().isEmpty() ? grid.period() : 0)
                .flatMap(x -> window(model.y(), rulers.get(1), down, 0).map(y -> Domain.of(List.of(y, x))));
    }

    private static double[] widened(double from, double to, double share) {
        return new double[] {from - share * (to - from), to + share * (to - from)};
    }

    /** The part of an axis that a range meets, in any of its turns around the globe. */
    private static Optional<Interval> window(Axis axis, Ruler ruler, DoubleSummaryStatistics range, double period) {
        IntSummaryStatistics offsets = new IntSummaryStatistics();
        double nearest = period > 0 ? Math.rint((ruler.centre(ruler.size() / 2) - range.getAverage()) / period) : 0;
        for (int turns = -1; turns <= 1; turns++) {
            double shift = (nearest + turns) * period;
            int first = ruler.firstReaching(range.getMin() + shift);
            int last = ruler.lastStarting(range.getMax() + shift);
            if (first <= last) {
                offsets.accept(ruler.turn(first));
                offsets.accept(ruler.turn(last));
            }
        }
        Numbers all = axis.numbers().orElseThrow();
        // A part of an axis whose longitudes come again or jump would not be found in it.
        boolean whole = ruler.size() < all.size() || !axis.unwrapped().equals(all);
        return offsets.getCount() == 0
                ? Optional.empty()
                : Optional.of(
                        whole ? new Interval(0, all.size() - 1) : new Interval(offsets.getMin(), offsets.getMax()));
    }
}
