package io.tilefuse.engine.run;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.engine.cluster.RemoteRunner;
import io.tilefuse.engine.cluster.ResultPartition;
import io.tilefuse.engine.schedule.Prefetcher;
import io.tilefuse.engine.task.Feed;
import io.tilefuse.engine.task.Pipelined;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.engine.task.ResultFinisher;
import io.tilefuse.engine.task.StageRunner;
import io.tilefuse.engine.task.TaskRunner;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.model.LazyLists;
import io.tilefuse.model.array.TileSpill;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.plan.Supply;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.ChannelPool;
import io.tilefuse.model.tile.Tile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a plan. Making it waits for the memory that the plan needs and computes the blocking stages; regions
 * of the result are then pulled from it. Its memory goes when the statement makes its next one, and its temporary
 * files when it is closed.
 */
public final class Run implements AutoCloseable {
    /** No machine gets through more points than this, so asking for them is a mistake. */
    private static final long MOST_POINTS = 1L << 48;

    private static final long SMALLEST_SLAB_BYTES = 2 << 20;
    private static final int SLAB_TASKS_PER_THREAD = 6;

    // The list of a kept array's blocks stays in memory even if their cells are spilled.
    private static final long BYTES_PER_BLOCK = 256;
    private static final long LEAST_BLOCKS = 1 << 17;

    private final Plan plan;
    private final Resources resources;
    private final Map<Stage, TiledArray> outputs = new HashMap<>();
    private final Optional<ReusePolicy> reuse;
    private final Set<Stage> sent;
    private final Set<Stage> local;
    private final Demand demand;
    private final SourceReads reads;
    private final StageRunner root;
    private final ResultFinisher finish;
    private final double declaredBytes;
    private final List<TileSpill> chunkSpills = new ArrayList<>();
    private final List<TileSpill> stageSpills = new ArrayList<>();
    private @Nullable Prefetcher<Tile> streamed;

    /** The stages that a run computed first, and the spills that hold them. */
    record StagesSetAside(Map<Stage, Materialised> stages, List<TileSpill> spills) {
        static final StagesSetAside NONE = new StagesSetAside(Map.of(), List.of());
    }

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
        this(plan, region, resources, readerBytes, StagesSetAside.NONE);
    }

    /** @param aside what an earlier run of the plan has {@linkplain #setAside set aside}, and is not computed again */
    Run(Plan plan, Domain region, Resources resources, double readerBytes, StagesSetAside aside) {
        this.plan = plan;
        this.resources = resources;
        stageSpills.addAll(aside.spills());
        Map<Stage, Materialised> earlier = aside.stages();
        List<Stage> stages = plan.stages();
        BiPredicate<Stage, Domain> isAtHand = (stage, needed) ->
                earlier.containsKey(stage) && earlier.get(stage).domain().contains(needed);
        Demand whole = new Demand(
                stages,
                offsets(region),
                resources,
                (stage, needed) -> isAtHand.test(stage, needed) ? List.of() : List.of(stage.spaceOf(needed)));
        stages.forEach(stage -> whole.of(stage).map(stage::spaceOf).ifPresent(space -> requireFeasible(stage, space)));
        this.sent = resources
                .offload()
                .map(offload -> RemoteStages.choose(stages, whole, offload.leastBytes()))
                .orElse(Set.of());
        this.reuse = sent.isEmpty() ? ReusePolicy.of(plan, stages, whole, resources) : Optional.empty();
        this.finish = new ResultFinisher(plan);
        this.demand = reuse.map(cached -> new Demand(
                        stages,
                        offsets(region),
                        resources,
                        (stage, needed) -> isAtHand.test(stage, needed) ? List.of() : cached.missing(stage, needed)))
                .orElse(whole);
        MemoryEstimate estimate = new MemoryEstimate(stages, demand, resources);
        this.local = stages.stream().filter(this::staysHere).collect(Collectors.toSet());
        this.reads = new SourceReads(
                stages.stream().filter(local::contains).toList(), demand, resources, () -> newSpill(chunkSpills));
        this.declaredBytes = estimate.bytes()
                + reads.bytes()
                + reuse.map(ReusePolicy::bytes).orElse(0.0)
                + (sent.isEmpty() ? 0 : RemoteRunner.bytes(resources))
                + readerBytes;
        double slabBytes = Math.min(demand.bytes(plan.root()), 2 * (double) mostSlabBytes());
        resources.ticket().reserve(declaredBytes + slabBytes, estimate.points());
        for (Stage stage : stages.subList(0, stages.size() - 1)) {
            demand.of(stage)
                    .ifPresent(needed -> outputs.put(
                            stage,
                            isAtHand.test(stage, needed)
                                    ? earlier.get(stage)
                                    : demand.isPipelined(stage)
                                            ? new Pipelined(stage, runner(stage))
                                            : materialised(stage, needed, estimate.spills(stage))));
        }
        this.root = runner(plan.root());
    }

    /** A pipelined stage goes where its reader goes. */
    private boolean staysHere(Stage stage) {
        return demand.pipelinedInto(stage).map(this::staysHere).orElse(!sent.contains(stage));
    }

    private TileSpill newSpill(List<TileSpill> owned) {
        TileSpill spill = resources.spills().get();
        owned.add(spill);
        return spill;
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
                spills ? Optional.of(newSpill(stageSpills)) : Optional.empty());
    }

    private StageRunner runner(Stage stage) {
        TaskRunner own = ownRunner(stage);
        own.expect(
                (long) demand.boxesOf(stage).stream().mapToDouble(stage::points).sum());
        return sent.contains(stage)
                ? new RemoteRunner(own, resources, resources.offload().orElseThrow())
                : reuse.map(cached -> cached.around(stage, own)).orElse(own);
    }

    private TaskRunner ownRunner(Stage stage) {
        return TaskRunner.of(
                stage,
                stage.supplies().stream().map(supply -> feed(stage, supply)).toList(),
                resources);
    }

    private Feed feed(Stage reader, Supply supply) {
        if (supply instanceof Supply.Output output) {
            TiledArray array = outputs.get(output.stage());
            return array == null ? Feed.unread(supply) : new Feed(array, output.channel(), output.type(), false);
        }
        Feed feed = Feed.of(((Supply.Given) supply).leaf());
        return local.contains(reader) ? reads.planned(reader, feed) : feed;
    }

    /** Computes a box of the result on this thread. Many threads may do so at once. */
    public Tile compute(Domain box) {
        return finish.apply(root.compute(offsets(box)));
    }

    /** Computes each of the boxes, on all threads, and hands it over with its number. */
    public void computeEach(List<Domain> boxes, ObjIntConsumer<Tile> receiver) {
        root.computeEach(
                LazyLists.mapped(boxes, this::offsets),
                resources.workers(),
                (tile, n) -> receiver.accept(finish.apply(tile), n));
    }

    /** The whole result, cut up for executors to compute and use themselves. The run must reuse nothing. */
    public List<ResultPartition> portions() {
        return ResultPartition.of(ownRunner(plan.root()), finish, resources);
    }

    /** The whole result in the order of its cells, for a reader that never waits. Others need a {@link ResultStream}. */
    public CellSource stream() {
        Iterator<Tile> tiles = stream(slabs(), 0, n -> new ChannelPool());
        return () -> tiles.hasNext() ? tiles.next() : null;
    }

    /** The slabs from one on, each made by all threads. Memory is kept only for the one in use and the next. */
    Prefetcher<Tile> stream(Grid slabs, int first, IntFunction<ChannelPool> pools) {
        resources
                .ticket()
                .keep(declaredBytes
                        + 2
                                * (double) slabs.unit().cells()
                                * Atom.bytesOf(plan.root().outputTypes()));
        List<Domain> boxes = slabs.cut(plan.root().domain());
        streamed = new Prefetcher<>(
                root.stream(boxes.subList(first, boxes.size()), resources.workers(), pools),
                finish::apply,
                resources.workers());
        return streamed;
    }

    /** Moves the stages that were computed first to the disk, and gives them up to a later run. */
    StagesSetAside setAside() {
        Map<Stage, Materialised> kept = new HashMap<>();
        outputs.forEach((stage, array) -> {
            if (array instanceof Materialised computed) {
                kept.put(stage, computed);
            }
        });
        if (kept.values().stream().anyMatch(Materialised::isInMemory)) {
            TileSpill spill = newSpill(stageSpills);
            kept.values().forEach(computed -> computed.spill(spill));
        }
        StagesSetAside aside = new StagesSetAside(kept, List.copyOf(stageSpills));
        stageSpills.clear();
        return aside;
    }

    /** Gives back the run's room on disk, once the slab that it may be making ahead is done. */
    @Override
    public void close() {
        if (streamed == null) {
            closeSpills();
        } else {
            streamed.whenIdle(this::closeSpills);
        }
    }

    private void closeSpills() {
        chunkSpills.forEach(TileSpill::close);
        stageSpills.forEach(TileSpill::close);
    }

    /** Where it can, a slab is whole layers of tasks, so that no tile is needed by two slabs. */
    Grid slabs() {
        resources.requireDeliverable(plan.domain());
        Domain all = plan.root().domain();
        int cellBytes = Atom.bytesOf(plan.root().outputTypes());
        long mostCells = mostSlabBytes() / cellBytes;
        // Only the tiles of one slab are read side by side.
        int reads = plan.stages().stream()
                .mapToInt(MemoryEstimate::readsAtOnce)
                .max()
                .orElseThrow();
        long leastCells = Math.min(mostCells, SMALLEST_SLAB_BYTES * reads / cellBytes);
        if (all.cells() <= leastCells || all.dimension() == 0) {
            return new Grid(all);
        }
        Domain task = root.grid().unit();
        long layer = all.with(0, 0, Math.min(task.extent(0), all.extent(0)) - 1).cells();
        if (layer > mostCells) {
            return Grid.slabs(all, mostCells);
        }
        // Only two slabs are under way, and their tasks must last all threads while one is sent.
        long wantedTasks = SLAB_TASKS_PER_THREAD * (resources.workers().threads() - 1L);
        long tasksInLayer = root.grid().count(all.with(0, 0, 0));
        long layers = Math.max(
                Math.max(1, leastCells / layer), Math.min(mostCells / layer, (wantedTasks - 1) / tasksInLayer + 1));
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
}
