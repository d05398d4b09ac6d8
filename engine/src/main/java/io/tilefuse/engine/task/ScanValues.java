package io.tilefuse.engine.task;

import io.tilefuse.api.Engine;
import io.tilefuse.engine.scan.RowKernel;
import io.tilefuse.engine.scan.Rows;
import io.tilefuse.jit.Kernels;
import io.tilefuse.model.LazyLists;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Routine;
import io.tilefuse.model.plan.Scan;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.space.Interval;
import java.util.List;
import java.util.function.LongSupplier;

/** Fetches a scan's values, and its kernels. */
final class ScanValues {
    /** Lanes are not shared out to threads in fewer than these, which fill the vectors of a kernel's call. */
    static final long FEW_LANES = 256;

    /** Takes the values of some steps, which last only for the call. */
    interface Receiver {
        void take(Interval steps, Rows values);
    }

    private final Scan scan;
    private final List<Feed> feeds;
    private final TiledArray array;
    private final Resources resources;
    private final FedValues values;
    private volatile long expectedPoints;

    ScanValues(Scan scan, List<Feed> feeds, Resources resources) {
        this.scan = scan;
        this.feeds = feeds;
        this.values = new FedValues(feeds);
        this.array = values.array();
        this.resources = resources;
    }

    List<Feed> feeds() {
        return feeds;
    }

    void expect(long points) {
        expectedPoints = points;
    }

    /** The kernel of a routine that every point goes through. */
    RowKernel kernel(Routine routine) {
        return kernel(routine, () -> expectedPoints);
    }

    /** That of one which is seldom run, and is compiled only if it turns out to be worth that. */
    RowKernel spareKernel(Routine routine) {
        return kernel(routine, () -> 0);
    }

    private RowKernel kernel(Routine routine, LongSupplier points) {
        return new RowKernel(routine, signature -> {
            Kernels.Lookup lookup = resources.kernels().kernel(signature, resources.engine());
            resources.observer().foundKernel(scan, lookup);
            return call -> {
                long start = System.nanoTime();
                lookup.kernel().expect(points.getAsLong());
                Engine engine = lookup.kernel().run(call);
                resources.observer().ranKernel(scan, engine, System.nanoTime() - start);
                return engine;
            };
        });
    }

    /** How many steps should be taken in one go, for the sake of a scan that the values come from. */
    long sweepLength() {
        return Sweep.of(scan, feeds, 0).map(Sweep::length).orElse(1L);
    }

    /** A block of the values, with no more than so many lanes. It lies within one of their tiles if it can. */
    Domain block(long mostLanes) {
        Domain tile = array.grid().unit();
        long[] extents = tile.extents();
        for (int axis = 1; axis < extents.length; axis++) {
            extents[axis] = Math.min(extents[axis], scan.domain().extent(axis) - Math.min(0, tile.lo(axis)));
        }
        for (int axis = 1; axis < extents.length; axis++) {
            long others =
                    Domain.ofExtents(extents).with(0, 0, 0).with(axis, 0, 0).cells();
            long fitting = Math.max(1, mostLanes / others);
            long parts = (extents[axis] - 1) / fitting + 1;
            extents[axis] = (extents[axis] - 1) / parts + 1;
        }
        return Domain.ofExtents(extents).movedTo(tile.origin());
    }

    /** The steps in the pieces in which their values are best fetched. */
    List<Interval> pieces(Interval steps) {
        Grid tiles = new Grid(array.grid().unit().select(List.of(0)));
        return LazyLists.mapped(tiles.cut(Domain.of(List.of(steps))), piece -> piece.interval(0));
    }

    /** Fetches some steps in the lanes of a region of the outputs. */
    void fetch(Domain region, Interval steps, Receiver receiver) {
        Domain box = region.with(0, steps.lo(), steps.hi());
        values.fetch(box, tile -> receiver.take(steps, new Rows(tile.channels(), lanes(region))));
        resources.observer().scanned(scan, box.cells());
        resources.ticket().meter().visit(box.cells());
    }

    void foresee(Domain region, Lookups lookups) {
        lookups.add(array, scan.inputs().get(0).image(scan.spaceOf(region)));
    }

    static int lanes(Domain region) {
        return Math.toIntExact(region.with(0, 0, 0).cells());
    }
}
