package io.tilefuse.engine.task;

import io.tilefuse.api.type.Atom;
import io.tilefuse.engine.rank.HeldLanes;
import io.tilefuse.engine.rank.LaneScan;
import io.tilefuse.engine.rank.Modes;
import io.tilefuse.engine.rank.Quantiles;
import io.tilefuse.engine.schedule.TaskBatch;
import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.model.LazyLists;
import io.tilefuse.model.plan.Access;
import io.tilefuse.model.plan.Ranking;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.tree.Quantile;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Runs a ranking. A block is the lanes through one column of the values' tiles, so no tile is read for two blocks. */
public final class RankingRunner implements TaskRunner {
    private static final long MOST_BYTES = 128 << 20;

    /** A block of lanes that are too long to hold has so many. Fewer than this leave each enough bins. */
    private static final long MANY_LANES = 1 << 13;

    /** Blocks may be this much thinner than that to be held, since counting takes several scans too, and slower ones. */
    private static final long THINNING = 4;

    private static final long FEW_LANES = 256;

    private final Ranking ranking;
    private final Access input;
    private final Feed feed;
    private final Resources resources;
    private final ReadAhead readAhead;
    private final long lanesHeld;
    private final Deque<HeldLanes> idle = new ConcurrentLinkedDeque<>();
    private final Grid grid;

    /** For each axis of the values, that of the space. */
    private final int[] axisOf;

    RankingRunner(Ranking ranking, Feed feed, Resources resources) {
        this.ranking = ranking;
        this.input = ranking.inputs().get(0);
        this.feed = feed;
        this.resources = resources;
        this.axisOf = input.coordinates().stream()
                .mapToInt(coordinate -> IntStream.range(0, ranking.space().dimension())
                        .filter(axis -> coordinate.factor(axis) != 0)
                        .findFirst()
                        .orElseThrow())
                .toArray();
        this.readAhead = new ReadAhead(ranking, List.of(feed), resources);
        this.lanesHeld = lanesHeld(ranking, resources);
        this.grid = blocks();
    }

    private static long longestLane(Ranking ranking) {
        Domain lane = ranking.spaceOf(ranking.domain())
                .select(IntStream.range(ranking.kept(), ranking.space().dimension())
                        .boxed()
                        .toList());
        return ranking.grouping()
                .map(by -> LongStream.of(by.groups().sizes()).max().orElseThrow()
                        * lane.with(0, 0, 0).cells())
                .orElse(lane.cells());
    }

    /** How many lanes one thread can hold. */
    private static long lanesHeld(Ranking ranking, Resources resources) {
        return (long) (bytes(resources) / bytesPerLane(ranking));
    }

    /** Each lane that is held has room for as many values as the longest. */
    public static double bytesPerLane(Ranking ranking) {
        return HeldLanes.bytesPerLane(ranking.inputs().get(0).supply().type(), longestLane(ranking))
                + (double) Double.BYTES * ranking.statistics().size();
    }

    /** Whether the blocks are sure to be held, so that no value is read twice. */
    public static boolean scansOnce(Ranking ranking, Resources resources) {
        return lanesHeld(ranking, resources) >= Math.min(ranking.domain().cells(), MANY_LANES / THINNING);
    }

    /** What one thread may hold. */
    public static long bytes(Resources resources) {
        return Math.min(MOST_BYTES, resources.memory() / (resources.workers().threads() + 1));
    }

    private Grid blocks() {
        long[] origin = ranking.domain().origin();
        long[] extents = ranking.domain().extents();
        Domain tile = feed.array().grid().unit();
        for (int n = 0; n < axisOf.length; n++) {
            if (axisOf[n] < extents.length) {
                origin[axisOf[n]] = tile.lo(n);
                extents[axisOf[n]] = Math.min(tile.extent(n), extents[axisOf[n]] - Math.min(0, tile.lo(n)));
            }
        }
        double mostLanes = scansOnce(ranking, resources) ? lanesHeld : MANY_LANES;
        // Threads that share a block take turns at counting, so each gets its own if there are lanes enough.
        mostLanes = Math.min(
                mostLanes,
                Math.max(
                        FEW_LANES,
                        Math.ceil((double) ranking.domain().cells()
                                / resources.workers().threads())));
        for (int axis = 0; axis < extents.length; axis++) {
            while (extents[axis] > 1 && (double) Domain.ofExtents(extents).cells() > mostLanes) {
                extents[axis] = (extents[axis] + 1) / 2;
            }
        }
        return new Grid(Domain.ofExtents(extents).movedTo(origin));
    }

    @Override
    public Stage stage() {
        return ranking;
    }

    @Override
    public List<Feed> feeds() {
        return List.of(feed);
    }

    @Override
    public void foresee(Domain region, Lookups lookups) {
        lookups.add(feed.array(), input.image(ranking.spaceOf(region)));
    }

    @Override
    public Grid grid() {
        return grid;
    }

    @Override
    public Tile compute(Domain region) {
        return compute(region, (tasks, task) -> IntStream.range(0, tasks).forEach(task));
    }

    /** Where the blocks are too few to keep the threads busy, the threads share the tiles of each. */
    @Override
    public void computeAll(List<Domain> blocks, Workers workers, ObjIntConsumer<Tile> receiver) {
        if (blocks.size() >= workers.threads()) {
            computeEach(blocks, workers, receiver);
            return;
        }
        for (int n = 0; n < blocks.size(); n++) {
            receiver.accept(compute(blocks.get(n), workers::forEach), n);
        }
    }

    private Tile compute(Domain region, BiConsumer<Integer, IntConsumer> forEach) {
        long start = System.nanoTime();
        Domain space = ranking.spaceOf(region);
        List<TileRef> tiles = tilesOf(input.image(space));
        List<double[]> results = statistics(
                receiver -> forEach.accept(tiles.size(), n -> scan(tiles.get(n), space, region, receiver)),
                Math.toIntExact(region.cells()));
        resources.observer().gathered(ranking, System.nanoTime() - start);
        resources.ticket().meter().visit(ranking.points(space));
        return new Tile(
                region,
                results.stream()
                        .map(each -> new Channel(Atom.DOUBLE, each, null))
                        .toList());
    }

    private List<double[]> statistics(LaneScan scan, int lanes) {
        if (lanes > lanesHeld) {
            return ranking.statistics().stream()
                    .map(statistic -> statistic instanceof Quantile quantile
                            ? Quantiles.of(scan, quantile.fraction(), lanes, bytes(resources))
                            : Modes.of(scan, lanes, bytes(resources)))
                    .toList();
        }
        HeldLanes held = idle.pollFirst();
        if (held == null || held.lanes() < lanes) {
            held = new HeldLanes(feed.type(), lanes, longestLane(ranking));
        }
        List<double[]> results = held.statistics(scan, ranking.statistics(), lanes);
        idle.addFirst(held);
        return results;
    }

    /** A lane may pass through more blocks of a computed array than a list of them would have room for. */
    private List<TileRef> tilesOf(Domain image) {
        if (!(feed.array() instanceof Pipelined computed)) {
            return feed.array().tiles(image);
        }
        return LazyLists.mapped(
                computed.blocks(image), box -> computed.tiles(box).get(0));
    }

    private void scan(TileRef tile, Domain space, Domain region, Consumer<LaneScan.LaneTile> receiver) {
        TaskBatch.checkpoint();
        Domain part = space;
        long[] cellSteps = new long[space.dimension()];
        long[] tileStrides = tile.box().strides();
        for (int n = 0; n < axisOf.length; n++) {
            int axis = axisOf[n];
            part = part.with(
                    axis,
                    Math.max(space.lo(axis), tile.box().lo(n)),
                    Math.min(space.hi(axis), tile.box().hi(n)));
            cellSteps[axis] = tileStrides[n];
        }
        List<Domain> boxes =
                ranking.grouping().isPresent() ? ranking.grouping().get().visited(part) : List.of(part);
        if (boxes.isEmpty()) {
            return;
        }
        long[] laneSteps = Arrays.copyOf(region.strides(), space.dimension());
        try (ReadAhead.TaskReads reads = readAhead.forTask(1)) {
            Tile cells = feed.array() instanceof Pipelined
                    ? reads.borrow(feed.array(), tile)
                    : reads.load(feed.array(), tile);
            LaneWalk walk = new LaneWalk(cells.channel(feed.channel()), cellSteps, laneSteps);
            for (Domain box : boxes) {
                long cell = 0;
                for (int n = 0; n < axisOf.length; n++) {
                    cell += (box.lo(axisOf[n]) - tile.box().lo(n)) * tileStrides[n];
                }
                walk.add(box, (int) cell, (int) region.offsetOf(box.origin()));
            }
            receiver.accept(walk);
        }
    }
}
