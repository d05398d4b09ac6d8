package io.tilefuse.engine.task;

import io.tilefuse.api.type.Atom;
import io.tilefuse.engine.scan.LaneStates;
import io.tilefuse.engine.scan.RowKernel;
import io.tilefuse.engine.scan.Rows;
import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.model.plan.Scan;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tree.Groups;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.ObjIntConsumer;

/** Runs a scan that has one result for each group of steps. A block is some groups in the lanes of one column of tiles. */
public final class FoldRunner implements TaskRunner {
    /** The most states that a block has, but for a single group's. */
    private static final long MOST_STATES = 1 << 17;

    /** Unbroken groups go together until their steps fill so many tiles, so that few tiles are read for two blocks. */
    private static final long TILES_PER_BLOCK = 16;

    private final Scan scan;
    private final Groups groups;
    private final ScanValues values;
    private final RowKernel append;
    private final RowKernel merge;
    private final Grid grid;
    private final long memory;

    FoldRunner(Scan scan, List<Feed> feeds, Resources resources) {
        this.scan = scan;
        this.groups = (Groups) scan.members();
        this.values = new ScanValues(scan, feeds, resources);
        this.append = values.kernel(scan.routines().append());
        this.merge = values.spareKernel(scan.routines().merge());
        this.memory = resources.memory();
        Domain tile = values.block(MOST_STATES);
        long fitting = MOST_STATES / Math.max(ScanValues.FEW_LANES, ScanValues.lanes(tile));
        double steps = Math.max((double) TILES_PER_BLOCK * tile.extent(0), (double) values.sweepLength());
        long wanted = groups.areUnbroken() ? (long) Math.ceil(steps / scan.steps() * groups.count()) : fitting;
        this.grid = new Grid(tile.with(0, 0, Math.min(wanted, fitting) - 1));
    }

    /** What the states of one block of a region may take. */
    public static double bytes(Scan scan, Domain region) {
        return 2.0
                * Math.min(region.cells(), MOST_STATES)
                * Atom.bytesOf(scan.routines().stateTypes());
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
    public Tile compute(Domain region) {
        return shown(region, fold(region, piecesOf(region)));
    }

    /** Where there are too few blocks to keep the threads busy, each is folded in shares that are then merged in order. */
    @Override
    public void computeAll(List<Domain> blocks, Workers workers, ObjIntConsumer<Tile> receiver) {
        Domain first = blocks.get(0);
        double states = Math.min(2.0 * workers.threads(), (double) memory / 2 / bytes(scan, first));
        long sweeps = scan.spaceOf(first).extent(scan.kept()) / values.sweepLength();
        int shares = (int) Math.min(states / blocks.size(), (double)
                Math.min(sweeps, piecesOf(first).size()));
        if (shares <= 1) {
            computeEach(blocks, workers, receiver);
            return;
        }
        LaneStates[][] folded = new LaneStates[blocks.size() * shares][];
        workers.forEach(folded.length, n -> {
            List<Interval> pieces = piecesOf(blocks.get(n / shares));
            long count = pieces.size();
            int share = n % shares;
            folded[n] = fold(blocks.get(n / shares), pieces.subList((int) (count * share / shares), (int)
                    (count * (share + 1) / shares)));
        });
        for (int block = 0; block < blocks.size(); block++) {
            LaneStates[] whole = folded[block * shares];
            for (int share = 1; share < shares; share++) {
                for (int group = 0; group < whole.length; group++) {
                    whole[group].merge(merge, folded[block * shares + share][group]);
                }
            }
            receiver.accept(shown(blocks.get(block), whole), block);
        }
    }

    private List<Interval> piecesOf(Domain region) {
        return values.pieces(scan.spaceOf(region).interval(scan.kept()));
    }

    /** The states of each of a region's groups over some steps. */
    private LaneStates[] fold(Domain region, List<Interval> pieces) {
        LaneStates[] states = new LaneStates[(int) region.extent(0)];
        Arrays.setAll(states, group -> new LaneStates(scan.routines(), ScanValues.lanes(region)));
        for (Interval piece : pieces) {
            LongSummaryStatistics members = new LongSummaryStatistics();
            groups.forEachRun(piece, region.interval(0), (group, lo, hi) -> {
                members.accept(lo);
                members.accept(hi);
            });
            if (members.getCount() > 0) {
                values.fetch(
                        region,
                        new Interval(members.getMin(), members.getMax()),
                        (steps, rows) -> groups.forEachRun(
                                steps,
                                region.interval(0),
                                (group, lo, hi) -> states[(int) (group - region.lo(0))].append(
                                        append, rows, (int) (lo - steps.lo()), (int) (hi - lo + 1))));
            }
        }
        return states;
    }

    private Tile shown(Domain region, LaneStates[] states) {
        Tile tile = Tile.allocate(scan.outputTypes(), region);
        Rows outputs = new Rows(tile.channels(), ScanValues.lanes(region));
        for (int group = 0; group < states.length; group++) {
            states[group].show(outputs, group);
        }
        return tile;
    }
}
