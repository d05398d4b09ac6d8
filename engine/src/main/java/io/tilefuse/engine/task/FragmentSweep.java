package io.tilefuse.engine.task;

import io.tilefuse.engine.schedule.TaskBatch;
import io.tilefuse.jit.Operand;
import io.tilefuse.jit.Ramp;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.plan.Access;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Linear;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a fragment over one task's box.
 *
 * <p>A kernel reads plain strided memory, but the inputs may have any tilings, any offsets, and holes. So the box is cut
 * in two, again and again, until within each piece every input lies in one tile or in none, and the kernel is called on
 * that piece with the tiles' own arrays. Nothing is copied. A stencil's halo needs no other treatment: its border cells
 * come out as thin pieces whose taps point into the neighbouring tiles.
 */
final class FragmentSweep {
    private static final int FEW_TILES = 9;

    private final FragmentRunner runner;
    private final List<Access> inputs;
    private final List<Feed> feeds;
    private final int[] order;
    private final Domain region;
    private final Tile target;

    private final @Nullable TileRef[] chosen;
    private final ReadAhead.TaskReads reads;

    /** Of all the points that the task visits. */
    private final Domain hull;

    private FragmentSweep(FragmentRunner runner, Domain hull, Domain region, Tile target, ReadAhead.TaskReads reads) {
        this.runner = runner;
        this.inputs = runner.fragment().inputs();
        this.feeds = runner.feeds();
        this.order = runner.order();
        this.hull = hull;
        this.region = region;
        this.target = target;

        this.chosen = new TileRef[inputs.size()];
        this.reads = reads;
    }

    /** Stores or condenses a task's box into a tile, which holds a region of the fragment's outputs. */
    static void run(FragmentRunner runner, Domain task, Domain region, Tile target) {
        for (Domain piece : runner.pieces(task)) {
            runPiece(runner, piece, region, target);
        }
    }

    private static void runPiece(FragmentRunner runner, Domain box, Domain region, Tile target) {
        TaskBatch.checkpoint();
        List<Domain> parts = visited(runner.fragment(), box);
        if (!parts.isEmpty()) {
            try (ReadAhead.TaskReads reads =
                    runner.readAhead().forTask(runner.fragment().inputs().size() + 3)) {
                new FragmentSweep(runner, hullOf(parts), region, target, reads).sweep(parts);
            }
        }
        runner.progress().visit(box.cells());
    }

    private void sweep(List<Domain> parts) {
        List<List<TileRef>> nearby = InputTiles.tiles(inputs, feeds, hull);
        if (runner.readAhead().isWorthwhile()) {
            parts.forEach(part -> split(part, 0, nearby, this::expect));
        }
        parts.forEach(part -> split(part, 0, nearby, this::call));
    }

    /** Tells what {@link #run} would look up. */
    static void foresee(FragmentRunner runner, Domain box, Lookups lookups) {
        List<Domain> parts = visited(runner.fragment(), box);
        if (!parts.isEmpty()) {
            InputTiles.foresee(runner.fragment().inputs(), runner.feeds(), hullOf(parts), lookups);
        }
    }

    private static Domain hullOf(List<Domain> parts) {
        Domain hull = parts.get(0);
        for (Domain part : parts) {
            hull = hull.hull(part);
        }
        return hull;
    }

    private static List<Domain> visited(Fragment fragment, Domain box) {
        return fragment.grouping().map(grouping -> grouping.visited(box)).orElse(List.of(box));
    }

    /** The inputs before {@code first} have their tiles already. Each later one has a list of those that it may touch. */
    private void split(Domain box, int first, List<List<TileRef>> nearby, Consumer<Domain> action) {
        for (int n = first; n < inputs.size(); n++) {
            Access input = inputs.get(n);
            Domain image = input.image(box);
            List<TileRef> met = input.needed().intersects(box) ? meeting(nearby.get(n), image) : List.of();
            if (!met.isEmpty()
                    && !(input.needed().contains(box) && met.get(0).box().contains(image))) {
                List<Domain> parts = input.needed().contains(box)
                        ? BoxCuts.atTile(
                                box, input, image, met.get(met.size() / 2).box())
                        : BoxCuts.atFace(box, input.needed());
                List<List<TileRef>> nearer = narrowed(nearby, n, box);
                for (Domain part : parts) {
                    split(part, n, nearer, action);
                }
                return;
            }
            chosen[n] = met.isEmpty() ? null : met.get(0);
        }
        action.accept(box);
    }

    /** Shortens the long lists as the box shrinks, so that many small tiles do not take quadratic time. */
    private List<List<TileRef>> narrowed(List<List<TileRef>> nearby, int first, Domain box) {
        List<List<TileRef>> nearer = new ArrayList<>(nearby);
        for (int n = first; n < inputs.size(); n++) {
            if (nearby.get(n).size() > FEW_TILES) {
                nearer.set(n, meeting(nearby.get(n), inputs.get(n).image(box)));
            }
        }
        return nearer;
    }

    private static List<TileRef> meeting(List<TileRef> tiles, Domain image) {
        List<TileRef> met = new ArrayList<>(2);
        for (TileRef tile : tiles) {
            if (tile.box().intersects(image)) {
                met.add(tile);
            }
        }
        return met;
    }

    /** Tells which tiles {@link #call} will read for the box. */
    private void expect(Domain box) {
        StopSignal.check();
        Set<Integer> irrelevant = new Pruning(runner.fragment(), runner.arguments(), feeds, chosen, box)
                .standIns()
                .keySet();
        for (int n = 0; n < inputs.size(); n++) {
            TileRef tile = chosen[n];
            if (tile != null && !irrelevant.contains(n)) {
                reads.expect(feeds.get(n), tile);
            }
        }
    }

    private void call(Domain box) {
        StopSignal.check();
        Pruning pruning = new Pruning(runner.fragment(), runner.arguments(), feeds, chosen, box);
        List<Linear> outputMap = runner.outputMap(region);
        List<Operand> outputs = new ArrayList<>();
        for (Channel output : target.channels()) {
            outputs.add(operand(output, region, outputMap, box));
        }
        boolean oneResult = true;
        for (int axis = 0; axis < outputMap.size(); axis++) {
            oneResult &= box.extent(axis) == 1;
        }
        if (oneResult && pruning.condenseInto(target, outputs.get(0).offset())) {
            return;
        }
        Map<Integer, Channel> standIns = pruning.standIns();
        int[] extents = new int[order.length];
        Arrays.setAll(extents, loop -> (int) box.extent(order[loop]));
        List<Operand> operands = new ArrayList<>(inputs.size());
        for (int n = 0; n < inputs.size(); n++) {
            operands.add(input(n, standIns.get(n), box));
        }
        List<Ramp> ramps = new ArrayList<>();
        for (Linear ramp : runner.fragment().ramps()) {
            long[] strides = new long[order.length];
            Arrays.setAll(strides, loop -> ramp.factor(order[loop]));
            ramps.add(new Ramp(ramp.atOrigin(box), strides));
        }
        runner.call(pruning, extents, operands, ramps, outputs);
    }

    private Operand input(int n, @Nullable Channel standIn, Domain box) {
        Feed feed = feeds.get(n);
        TileRef tile = chosen[n];
        if (standIn != null || tile == null) {
            return uniform(standIn != null ? standIn : Channel.allocate(feed.type(), 1));
        }
        Channel cells = feed.read(
                tile,
                ref -> feed.isForOneTask(ref, () -> inputs.get(n).footprint(hull))
                        ? reads.borrow(feed.array(), ref)
                        : reads.load(feed.array(), ref));
        return cells.length() == 1
                ? uniform(cells)
                : operand(cells, tile.box(), inputs.get(n).coordinates(), box);
    }

    private Operand uniform(Channel cell) {
        return new Operand(cell.values(), 0, new int[order.length]);
    }

    /** Where a box of the space lies, through an index map, in the cells of a tile. */
    private Operand operand(Channel cells, Domain tile, List<Linear> map, Domain box) {
        long[] tileStrides = tile.strides();
        long offset = 0;
        int[] strides = new int[order.length];
        for (int axis = 0; axis < map.size(); axis++) {
            Linear coordinate = map.get(axis);
            offset += (coordinate.atOrigin(box) - tile.lo(axis)) * tileStrides[axis];
            for (int loop = 0; loop < order.length; loop++) {
                strides[loop] += (int) (coordinate.factor(order[loop]) * tileStrides[axis]);
            }
        }
        return new Operand(cells.values(), (int) offset, strides);
    }
}
