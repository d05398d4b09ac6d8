package io.tilefuse.engine.task;

import io.tilefuse.api.Engine;
import io.tilefuse.api.type.Atom;
import io.tilefuse.engine.schedule.Progress;
import io.tilefuse.engine.schedule.TaskBatch;
import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.jit.Kernel;
import io.tilefuse.jit.KernelCall;
import io.tilefuse.jit.Kernels;
import io.tilefuse.jit.Operand;
import io.tilefuse.jit.Ramp;
import io.tilefuse.jit.Reducers;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Linear;
import io.tilefuse.model.plan.Sink;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.ChannelPool;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a fragment: it holds the kernel, cuts the tasks, and initialises and combines the states of condensers. */
public final class FragmentRunner implements TaskRunner {
    /** So many tasks for each thread keep all busy until nearly the end. */
    public static final int TASKS_PER_THREAD = 8;

    /** A state with no more cells than this costs so little to combine that many more tasks may have their own. */
    public static final int SMALL_STATE = 1024;

    private final Fragment fragment;
    private final List<Feed> feeds;
    private final Observer observer;
    private final Progress progress;
    private final ReadAhead readAhead;
    private final int[] order;
    private final List<Linear> outputMap;
    private final long[] arguments;
    private final TaskGrid.Cuts cuts;
    private final Grid tasks;
    private final Kernel kernel;
    private final ErrorGuards guards;
    private final Supplier<Kernel> findUnguarded;
    private final long memory;
    private final ShortCuts shortCuts;

    /** The kernel for boxes whose guards are settled, once there has been one. */
    private volatile @Nullable Kernel unguarded;

    /** Set once a task has seen the cell that decides a scalar {@code some_cells} or {@code all_cells}. */
    private volatile boolean decided;

    private long expectedPoints;

    FragmentRunner(Fragment fragment, List<Feed> feeds, Resources resources) {
        LoopOrder loops = LoopOrder.of(fragment);
        Kernels.Lookup lookup = resources.kernels().kernel(loops.signature(), resources.engine());
        resources.observer().foundKernel(fragment, lookup);
        this.fragment = fragment;
        this.feeds = feeds;
        this.observer = resources.observer();
        this.progress = resources.ticket().meter();
        this.readAhead = new ReadAhead(fragment, feeds, resources);
        this.order = loops.axes().stream().mapToInt(Integer::intValue).toArray();
        this.outputMap = IntStream.range(0, fragment.kept() < fragment.domain().dimension() ? 0 : order.length)
                .mapToObj(axis -> Linear.axis(axis, order.length))
                .toList();
        this.arguments = fragment.arguments();
        this.cuts = TaskGrid.of(loops, feeds);
        this.tasks = cuts.tasks();
        this.kernel = lookup.kernel();
        this.guards = new ErrorGuards(fragment.program());
        this.findUnguarded = () -> resources
                .kernels()
                .kernel(guards.asArguments(loops.signature(), arguments.length), resources.engine())
                .kernel();
        this.memory = resources.memory();
        this.shortCuts = new ShortCuts(fragment);
    }

    Fragment fragment() {
        return fragment;
    }

    @Override
    public Stage stage() {
        return fragment;
    }

    @Override
    public List<Feed> feeds() {
        return feeds;
    }

    @Override
    public void expect(long points) {
        expectedPoints = shortCuts.exist() ? 0 : points;
    }

    ReadAhead readAhead() {
        return readAhead;
    }

    Progress progress() {
        return progress;
    }

    long[] arguments() {
        return arguments;
    }

    int[] order() {
        return order;
    }

    /** Where a point goes in a region of the outputs, or of states that keep one more axis. */
    List<Linear> outputMap(Domain region) {
        return outputMap.subList(0, Math.min(outputMap.size(), region.dimension()));
    }

    public Grid tasks() {
        return tasks;
    }

    /** The parts of a task, in the order in which they are to be computed. */
    List<Domain> pieces(Domain task) {
        return cuts.sweep().isPresent() ? cuts.pieces().cut(task) : List.of(task);
    }

    @Override
    public Optional<Sweep> sweep() {
        return cuts.sweep().filter(along -> along.axis() < fragment.kept());
    }

    void call(Pruning box, int[] extents, List<Operand> inputs, List<Ramp> ramps, List<Operand> outputs) {
        long start = System.nanoTime();
        Optional<long[]> settled = guards.settled(box, arguments);
        Kernel chosen = settled.isPresent() ? unguarded() : kernel;
        chosen.expect(expectedPoints);
        Engine engine = chosen.run(new KernelCall(extents, inputs, ramps, settled.orElse(arguments), outputs));
        observer.ranKernel(fragment, engine, System.nanoTime() - start);
    }

    private Kernel unguarded() {
        Kernel found = unguarded;
        if (found == null) {
            found = findUnguarded.get();
            unguarded = found;
        }
        return found;
    }

    @Override
    public Grid grid() {
        return new Grid(
                fragment.kept() == 0
                        ? fragment.domain()
                        : tasks.unit()
                                .select(IntStream.range(0, fragment.kept())
                                        .boxed()
                                        .toList()));
    }

    @Override
    public Tile compute(Domain region) {
        return partial(region, initial(region), 0, 1);
    }

    @Override
    public Tile compute(Domain region, ChannelPool pool) {
        return partial(region, initial(region, pool), 0, 1);
    }

    private Tile initial(Domain region, ChannelPool pool) {
        List<Channel> channels = new ArrayList<>();
        for (Sink sink : fragment.program().sinks()) {
            Atom type = fragment.program().outputType(channels.size());
            Channel channel = pool.take(type, Math.toIntExact(region.cells()));
            // Any other sink stores every cell.
            channels.add(sink.reduction().isPresent() ? channel.fill(neutral(sink, type)) : channel);
        }
        return new Tile(region, channels);
    }

    @Override
    public Tile store(Domain region, Workers workers, ChannelPool pool) {
        Tile target = initial(region, pool);
        List<Domain> boxes = tasks.cut(region);
        workers.forEach(boxes.size(), n -> FragmentSweep.run(this, boxes.get(n), region, target));
        return target;
    }

    /** Where there are too few blocks to keep the threads busy, each is condensed in shares that are then combined. */
    @Override
    public void computeAll(List<Domain> blocks, Workers workers, ObjIntConsumer<Tile> receiver) {
        long wanted = mostStates(workers, grid().unit());
        long affordable = memory
                / (Long.BYTES
                        * grid().unit().cells()
                        * fragment.program().sinks().size());
        int shares = shortCuts.leaps()
                ? 1
                : (int) Math.min(
                        Math.min(wanted, affordable) / blocks.size(), tasks.count(fragment.spaceOf(blocks.get(0))));
        if (shares <= 1) {
            computeEach(blocks, workers, receiver);
            return;
        }
        Tile[] states = new Tile[blocks.size() * shares];
        workers.forEach(states.length, n -> {
            Domain block = blocks.get(n / shares);
            states[n] = partial(block, initial(block), n % shares, shares);
        });
        for (int block = 0; block < blocks.size(); block++) {
            for (int share = 1; share < shares; share++) {
                combine(states[block * shares], states[block * shares + share]);
            }
            receiver.accept(states[block * shares], block);
        }
    }

    /** A sparse array has far more boxes than tiles. */
    @Override
    public boolean isDivisible() {
        return !shortCuts.leaps();
    }

    @Override
    public List<Domain> tasks(Domain region) {
        return tasks.cut(fragment.spaceOf(region));
    }

    @Override
    public Domain outputOf(Domain task, Domain region) {
        return fragment.program().sinks().get(0).reduction().isPresent() ? region : task;
    }

    @Override
    public void foresee(Domain task, Lookups lookups) {
        FragmentSweep.foresee(this, task, lookups);
    }

    @Override
    public Tile compute(Domain output, List<Domain> some) {
        Tile state = initial(output);
        some.forEach(task -> FragmentSweep.run(this, task, output, state));
        return state;
    }

    /** How many states, each for such a block, keep the threads busy. */
    public static int mostStates(Workers workers, Domain block) {
        return workers.threads() * TASKS_PER_THREAD * (block.cells() <= SMALL_STATE ? TASKS_PER_THREAD : 1);
    }

    /** The state that a box of the space gives by itself. The region is as for {@link #outputMap}. */
    public Tile condense(Domain box, Domain region) {
        return compute(region, tasks.cut(box));
    }

    /** Runs one of several equal shares of the tasks that make a region. */
    private Tile partial(Domain region, Tile state, int share, int shares) {
        Domain space = fragment.spaceOf(region);
        if (shortCuts.leaps()) {
            condenseSparse(space, state);
            return state;
        }
        long count = tasks.count(space);
        for (long n = count * share / shares; n < count * (share + 1) / shares && !decided; n++) {
            FragmentSweep.run(this, tasks.part(space, n), region, state);
            if (isFinal(state)) {
                decided = true;
            }
        }
        return state;
    }

    /** Halves the box until it is one task, or has no tiles and so can be condensed without visiting its cells. */
    private void condenseSparse(Domain box, Tile state) {
        TaskBatch.checkpoint();
        if (tasks.count(box) == 1) {
            FragmentSweep.run(this, box, Domain.POINT, state);
        } else if (!InputTiles.tiles(fragment.inputs(), feeds, box).stream().allMatch(List::isEmpty)
                || !new Pruning(fragment, arguments, feeds, new TileRef[feeds.size()], box).condenseInto(state, 0)) {
            BoxCuts.onGrid(box, tasks).forEach(half -> condenseSparse(half, state));
        }
    }

    /** Whether no further cell can change the state. */
    public boolean isFinal(Tile state) {
        return shortCuts.endsAt(state);
    }

    private Tile initial(Domain region) {
        List<Channel> channels = new ArrayList<>();
        for (Sink sink : fragment.program().sinks()) {
            Atom type = fragment.program().outputType(channels.size());
            channels.add(Channel.filled(type, Math.toIntExact(region.cells()), neutral(sink, type)));
        }
        return new Tile(region, channels);
    }

    private static long neutral(Sink sink, Atom type) {
        return sink.reduction().isPresent() ? sink.reduction().get().neutral(type) : 0;
    }

    public void combine(Tile into, Tile from) {
        for (int n = 0; n < into.channels().size(); n++) {
            Reducers.merge(
                    fragment.program().sinks().get(n).reduction().orElseThrow(), into.channel(n), from.channel(n));
        }
    }
}
