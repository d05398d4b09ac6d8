package io.tilefuse.engine.task;

import io.tilefuse.engine.scan.Cursor;
import io.tilefuse.engine.scan.Cursors;
import io.tilefuse.engine.scan.Rows;
import io.tilefuse.engine.schedule.TaskBatch;
import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.model.plan.Scan;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.ChannelPool;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tree.Prefixes;
import io.tilefuse.model.tree.Windows;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.stream.LongStream;

/**
 * Runs a scan that has a result for each step. A block is some steps in the lanes of one <em>column</em>. Any block can
 * be computed by itself, but one that follows another in its column goes on from that one's {@link Cursor}.
 */
public final class SlideRunner implements TaskRunner {
    /** In a sweep of so many windows, the one that is read twice does not matter. */
    private static final long WINDOWS_PER_SWEEP = 32;

    /** Executors share no cursors, so their blocks are whole sweeps, of about so many cells. */
    private static final long MOST_SENT_CELLS = 1 << 22;

    private final Scan scan;
    private final ScanValues values;
    private final Cursors cursors;
    private final long sweepLength;
    private final Grid grid;

    SlideRunner(Scan scan, List<Feed> feeds, Resources resources) {
        int threads = resources.workers().threads();
        Scan.Routines routines = scan.routines();
        this.scan = scan;
        this.values = new ScanValues(scan, feeds, resources);
        this.cursors = new Cursors(
                scan,
                new Cursor.SlideKernels(
                        values.spareKernel(routines.append()),
                        values.kernel(routines.prepend()),
                        values.spareKernel(routines.merge()),
                        values.kernel(routines.slide())),
                cursorBytes(resources),
                cursorsAtOnce(resources));
        this.sweepLength = Math.min(scan.steps(), Math.max(ownSweepLength(scan), values.sweepLength()));
        long allLanes = scan.domain().with(0, 0, 0).cells();
        long columns = (threads - 1) / (scan.steps() / sweepLength) + 1;
        long mostLanes = Math.min(
                cursorBytes(resources) / cursorsAtOnce(resources) / Cursor.bytesPerLane(scan),
                Math.max(ScanValues.FEW_LANES, (allLanes - 1) / columns + 1 + allLanes / columns / 8));
        this.grid = new Grid(
                resources.offload().isPresent() && isDivisible()
                        ? values.block(Math.min(mostLanes, MOST_SENT_CELLS / sweepLength))
                                .with(0, 0, sweepLength - 1)
                        : values.block(mostLanes));
    }

    private static long ownSweepLength(Scan scan) {
        return scan.members() instanceof Prefixes prefixes
                ? LongStream.of(prefixes.runs().sizes()).max().orElseThrow() * WINDOWS_PER_SWEEP
                : ((Windows) scan.members()).length() * WINDOWS_PER_SWEEP;
    }

    /** The most that a scan keeps in cursors. */
    public static long cursorBytes(Resources resources) {
        return resources.memory() / 2;
    }

    /** One for each thread that may work. More would narrow the columns, and a tile in two columns is read twice. */
    public static int cursorsAtOnce(Resources resources) {
        int threads = resources.workers().threads();
        return threads + TaskBatch.spares(threads, 1);
    }

    /** What a cursor in each lane of a region takes. */
    public static double cursorBytes(Scan scan, Domain region) {
        return (double) region.with(0, 0, 0).cells() * Cursor.bytesPerLane(scan);
    }

    @Override
    public Stage stage() {
        return scan;
    }

    @Override
    public List<Feed> feeds() {
        return values.feeds();
    }

    @Override
    public void expect(long points) {
        values.expect(points);
    }

    @Override
    public void foresee(Domain region, Lookups lookups) {
        values.foresee(region, lookups);
    }

    @Override
    public Grid grid() {
        return grid;
    }

    @Override
    public Optional<Sweep> sweep() {
        return Optional.of(new Sweep(0, sweepLength));
    }

    @Override
    public boolean isDivisible() {
        return sweepLength <= MOST_SENT_CELLS;
    }

    @Override
    public Tile compute(Domain region) {
        return compute(region, new ChannelPool());
    }

    @Override
    public Tile compute(Domain region, ChannelPool pool) {
        List<Channel> channels = scan.outputTypes().stream()
                .map(type -> pool.take(type, Math.toIntExact(region.cells())))
                .toList();
        Rows results = new Rows(channels, ScanValues.lanes(region));
        cursors.use(region, cursor -> {
            move(cursor, region, region.lo(0), Optional.empty());
            move(cursor, region, region.hi(0) + 1, Optional.of(results));
        });
        return new Tile(region, channels);
    }

    private void move(Cursor cursor, Domain region, long until, Optional<Rows> results) {
        if (cursor.position() < until) {
            for (Interval piece : values.pieces(new Interval(cursor.position(), until - 1))) {
                values.fetch(
                        region,
                        piece,
                        (steps, rows) ->
                                cursor.advance(rows, (int) steps.extent(), results, (int) (steps.lo() - region.lo(0))));
            }
        }
    }

    /** The blocks are those of a region, in order. Each thread takes a sweep of one column at a time. */
    @Override
    public void computeAll(List<Domain> blocks, Workers workers, ObjIntConsumer<Tile> receiver) {
        Domain steps = grid.steps(blocks.get(0).hull(blocks.get(blocks.size() - 1)));
        int layers = (int) steps.extent(0);
        int columns = blocks.size() / layers;
        int layersPerSweep =
                (int) Math.min(layers, (sweepLength - 1) / grid.unit().extent(0) + 2);
        workers.forEach(((layers - 1) / layersPerSweep + 1) * columns, n -> {
            int first = n / columns * layersPerSweep;
            for (int layer = first; layer < Math.min(layers, first + layersPerSweep); layer++) {
                int block = layer * columns + n % columns;
                receiver.accept(compute(blocks.get(block)), block);
            }
        });
    }
}
