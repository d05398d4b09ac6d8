package io.tilefuse.engine.run;

import io.tilefuse.formats.CellSource;
import io.tilefuse.model.Channel;
import io.tilefuse.model.Domain;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.Grid;
import io.tilefuse.model.Tile;
import io.tilefuse.model.TiledArray;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Gather;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.plan.Ranking;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.plan.Supply;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One execution of a plan. Making it waits for the memory that the plan needs and computes the blocking stages; regions
 * of the result are then pulled from it. It ends when the statement makes its next one.
 */
public final class Run {
    /** No machine gets through more points than this, so asking for them is a mistake. */
    private static final long MOST_POINTS = 1L << 48;

    private static final long SMALLEST_SLAB_BYTES = 2 << 20;

    // The list of a kept array's blocks stays in memory even if their cells are spilled.
    private static final long BYTES_PER_BLOCK = 256;
    private static final long LEAST_BLOCKS = 1 << 17;

    private final Plan plan;
    private final Resources resources;
    private final Map<Stage, TiledArray> outputs = new HashMap<>();
    private final Optional<Reuse> reuse;
    private final StageRunner root;
    private final double declaredBytes;

    /** Prepares for the whole result. */
    public Run(Plan plan, Resources resources) {
        this(plan, plan.domain(), resources);
    }

    /** Prepares for a region of the result, and anything within it. */
    public Run(Plan plan, Domain region, Resources resources) {
        this(plan, region, resources, 0);
    }

    /** As above, for a reader of the result that needs memory of its own. */
    public Run(Plan plan, Domain region, Resources resources, double readerBytes) {
        this.plan = plan;
        this.resources = resources;
        List<Stage> stages = plan.stages();
        Demand whole = new Demand(stages, offsets(region));
        stages.forEach(stage -> whole.of(stage).map(stage::spaceOf).ifPresent(space -> requireFeasible(stage, space)));
        this.reuse = Reuse.of(plan, stages, whole, resources);
        Demand demand = reuse.map(cached -> new Demand(stages, offsets(region), cached::missing))
                .orElse(whole);
        Needs needs = new Needs(stages, demand, resources);
        this.declaredBytes = needs.bytes() + reuse.map(Reuse::bytes).orElse(0.0) + readerBytes;
        double slabBytes = Math.min(demand.bytes(plan.root()), 2 * (double) mostSlabBytes());
        resources.ticket().reserve(declaredBytes + slabBytes, needs.points());
        for (Stage stage : stages.subList(0, stages.size() - 1)) {
            demand.of(stage)
                    .ifPresent(needed -> outputs.put(
                            stage,
                            demand.isPipelined(stage)
                                    ? new Pipelined(stage, runner(stage))
                                    : materialised(stage, needed, needs.spills(stage))));
        }
        this.root = runner(plan.root());
    }

    private static void requireFeasible(Stage stage, Domain space) {
        if (stage.points(space) > MOST_POINTS) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("the query loops over %s, which is more than the limit of 2^48 points", space)
                    .advise("Use a smaller domain or scale factor.");
        }
    }

    private Materialised materialised(Stage stage, Domain region, boolean spills) {
        StageRunner runner = runner(stage);
        long mostBlocks = Math.max(LEAST_BLOCKS, resources.memory() / BYTES_PER_BLOCK);
        if (runner.grid().count(region) > mostBlocks || region.cells() > resources.mostCells()) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error(
                            "the query must keep an array of %,d cells, which is past the limit of %,d cells or %,d blocks",
                            region.cells(), resources.mostCells(), mostBlocks)
                    .advise("Use a smaller domain.");
        }
        return new Materialised(
                stage,
                runner,
                region,
                resources.workers(),
                spills ? Optional.of(resources.spools().get()) : Optional.empty());
    }

    private StageRunner runner(Stage stage) {
        StageRunner own = ownRunner(stage);
        return reuse.map(cached -> cached.around(stage, own)).orElse(own);
    }

    private StageRunner ownRunner(Stage stage) {
        if (stage instanceof Gather gather) {
            return new GatherRunner(
                    gather,
                    feeds(gather),
                    gather.sources().stream().map(this::feed).toList(),
                    resources);
        }
        if (stage instanceof Ranking ranking) {
            return new RankingRunner(ranking, feeds(ranking).get(0), resources);
        }
        return new FragmentRunner((Fragment) stage, feeds(stage), resources);
    }

    private List<Feed> feeds(Stage stage) {
        return stage.inputs().stream().map(input -> feed(input.supply())).toList();
    }

    private Feed feed(Supply supply) {
        if (supply instanceof Supply.Output output) {
            TiledArray array = outputs.get(output.stage());
            return array == null ? Feed.unread(supply) : new Feed(array, output.channel(), output.type(), false);
        }
        return Feed.of(((Supply.Given) supply).leaf());
    }

    /** Computes a box of the result on this thread. Many threads may do so at once. */
    public Tile compute(Domain box) {
        return finish(root.compute(offsets(box)));
    }

    /** The whole result in the order of its cells, in slabs that fit the memory granted, each made by all threads. */
    public CellSource stream() {
        Domain all = plan.root().domain();
        resources.requireDeliverable(plan.domain());
        Grid slabs = slabs(all);
        // A reader may be slow, so keep no more than the slab that it has and the next.
        resources
                .ticket()
                .keep(declaredBytes
                        + 2
                                * (double) slabs.unit().cells()
                                * Needs.cellBytes(plan.root().outputTypes()));
        Iterator<Tile> tiles = resources
                .workers()
                .ahead(slabs.count(all), n -> finish(root.store(slabs.part(all, n), resources.workers())));
        return () -> tiles.hasNext() ? tiles.next() : null;
    }

    /** Where it can, a slab is whole layers of tasks, so that no tile is needed by two slabs. */
    private Grid slabs(Domain all) {
        int cellBytes = Needs.cellBytes(plan.root().outputTypes());
        long mostCells = mostSlabBytes() / cellBytes;
        if (all.cells() <= Math.min(mostCells, SMALLEST_SLAB_BYTES / cellBytes) || all.dimension() == 0) {
            return new Grid(all);
        }
        Domain task = root.grid().unit();
        long layer = all.with(0, 0, Math.min(task.extent(0), all.extent(0)) - 1).cells();
        if (layer > mostCells) {
            return Grid.slabs(all, mostCells);
        }
        long layers = Math.max(1, Math.min(mostCells, SMALLEST_SLAB_BYTES / cellBytes) / layer);
        return new Grid(all.with(0, task.lo(0), task.lo(0) + layers * task.extent(0) - 1));
    }

    private long mostSlabBytes() {
        return Math.min(resources.memory() / 3, Integer.MAX_VALUE / 4);
    }

    private Domain offsets(Domain box) {
        long[] origin = box.origin();
        Arrays.setAll(origin, axis -> origin[axis] - plan.domain().lo(axis));
        return box.movedTo(origin);
    }

    /** Raises the first fault among the root's outputs, and joins the masks to their channels. */
    private Tile finish(Tile outputs) {
        if (!plan.faults().isEmpty()) {
            for (int fault :
                    (int[]) outputs.channel(outputs.channels().size() - 1).values()) {
                if (fault != 0) {
                    throw plan.faults().get(fault - 1);
                }
            }
        }
        int count = plan.cellType().channels().size();
        List<Channel> channels = new ArrayList<>(outputs.channels().subList(0, count));
        for (int n = 0; n < plan.masked().size(); n++) {
            Channel values = channels.get(plan.masked().get(n));
            channels.set(plan.masked().get(n), new Channel(values.type(), values.values(), (byte[])
                    outputs.channel(count + n).values()));
        }
        return new Tile(outputs.shape(), channels);
    }
}
