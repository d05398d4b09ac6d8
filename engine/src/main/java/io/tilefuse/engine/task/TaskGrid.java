package io.tilefuse.engine.task;

import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Access;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Grouping;
import io.tilefuse.model.plan.Linear;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Cuts a fragment's space into tasks. They follow the tiles of its largest input, so that most tasks read one tile, and
 * are then split or joined until each is worth a thread's while and there are enough to keep all threads busy.
 */
public final class TaskGrid {
    private static final long WORK_PER_TASK = 1 << 23;
    public static final long FEWEST_CELLS = 1 << 14;
    public static final long MOST_CELLS = 1 << 20;
    private static final int MOST_TILES = 64;
    private static final int MANY_TILES = 16;

    /** Where groups share tiles, the more of them a task has states for, the fewer tasks need each tile. */
    private static final long MOST_GROUP_STATES = 1 << 19;

    private final Domain space;
    private final long[] origin;
    private final long[] extents;

    private TaskGrid(Domain space) {
        this.space = space;
        this.origin = space.origin();
        this.extents = space.extents();
    }

    /**
     * @param pieces what is computed at a time
     * @param tasks the same, unless a condenser has to take several pieces in order for the sake of a scan that it reads
     * @param sweep that of the fragment's space
     */
    record Cuts(Grid tasks, Grid pieces, Optional<Sweep> sweep) {}

    static Cuts of(LoopOrder order, List<Feed> feeds) {
        Fragment fragment = order.fragment();
        TaskGrid grid = new TaskGrid(fragment.space());
        OptionalInt swept = IntStream.range(0, feeds.size())
                .filter(n -> Sweep.of(fragment, feeds, n).isPresent())
                .findFirst();
        Optional<Sweep> sweep = swept.isPresent() ? Sweep.of(fragment, feeds, swept.getAsInt()) : Optional.empty();
        OptionalInt leading = swept.isPresent() ? swept : leadingInput(fragment, feeds);
        leading.ifPresent(n -> grid.follow(
                fragment.inputs().get(n), feeds.get(n).array().grid().unit()));
        boolean groupsShareTiles = fragment.grouping()
                .filter(by -> grid.extents[by.memberAxis()] > 1
                        || sweep.isPresent()
                        || !by.groups().areUnbroken())
                .isPresent();
        long wanted = Math.max(
                FEWEST_CELLS,
                Math.min(MOST_CELLS, WORK_PER_TASK / fragment.program().steps().size()));
        int groupAxis = fragment.grouping().map(Grouping::groupAxis).orElse(-1);
        List<Integer> axes =
                order.axes().stream().filter(axis -> axis != groupAxis).toList();
        if (groupAxis >= 0) {
            grid.origin[groupAxis] = 0;
            grid.extents[groupAxis] = 1;
        }
        grid.split(
                axes,
                leading.stream()
                                .anyMatch(n -> decodesManyTiles(
                                        fragment, n, feeds.get(n).array()))
                        ? MOST_CELLS
                        : wanted);
        // A block of a condenser is a task's worth of work, however few its cells are. A sweep keeps to one column.
        if (sweep.isEmpty()
                && leading.stream()
                        .noneMatch(n -> feeds.get(n).array() instanceof Pipelined stage && stage.condenses())) {
            grid.join(axes, wanted / 4);
        }
        if (groupAxis >= 0) {
            grid.extents[groupAxis] = grid.groupsPerTask(fragment, groupsShareTiles);
        }
        Grid pieces = grid.toGrid();
        sweep.filter(along -> along.axis() >= fragment.kept()).ifPresent(grid::lengthen);
        return new Cuts(grid.toGrid(), pieces, sweep);
    }

    private Grid toGrid() {
        return new Grid(Domain.ofExtents(extents).movedTo(origin));
    }

    private void lengthen(Sweep sweep) {
        int axis = sweep.axis();
        extents[axis] *= (sweep.length() - origin[axis] - 1) / extents[axis] + 1;
    }

    /** The largest input or, if that is computed in any parts that are asked for, an array with as many cells to give. */
    private static OptionalInt leadingInput(Fragment fragment, List<Feed> feeds) {
        OptionalInt largest = LoopOrder.largestInput(fragment);
        if (largest.isPresent() && feeds.get(largest.getAsInt()).array() instanceof Pipelined) {
            for (int n = 0; n < feeds.size(); n++) {
                if (fragment.inputs().get(n).supply().array().isPresent()
                        && feeds.get(n).hasCells()
                        && cellsRead(fragment, n) >= cellsRead(fragment, largest.getAsInt())) {
                    return OptionalInt.of(n);
                }
            }
        }
        return largest;
    }

    private static long cellsRead(Fragment fragment, int input) {
        return footprint(fragment, input).map(Domain::cells).orElse(0L);
    }

    private static Optional<Domain> footprint(Fragment fragment, int input) {
        return fragment.inputs().get(input).footprint(fragment.space());
    }

    /** Tasks that shared a tile of a file might run far apart, and its cells would have to be kept until then. */
    private static boolean decodesManyTiles(Fragment fragment, int input, TiledArray array) {
        return array.decodesTiles()
                && footprint(fragment, input).map(array.grid()::count).orElse(0L) >= MANY_TILES;
    }

    /** Groups that share no tiles go together only until they are a task's worth of work. */
    private long groupsPerTask(Fragment fragment, boolean shareTiles) {
        long states = IntStream.range(0, fragment.kept()).mapToLong(this::used).reduce(1, (a, b) -> a * b);
        long pointsPerState =
                Math.max(1, fragment.points(space) / fragment.domain().cells());
        long most =
                (shareTiles ? MOST_GROUP_STATES : Math.min(MOST_GROUP_STATES, MOST_CELLS / pointsPerState)) / states;
        return Math.max(
                1, Math.min(space.extent(fragment.grouping().orElseThrow().groupAxis()), most));
    }

    private void follow(Access input, Domain tile) {
        for (int n = 0; n < tile.dimension(); n++) {
            Linear coordinate = input.coordinates().get(n);
            OptionalInt main = coordinate.mainAxis(space);
            if (main.isPresent()) {
                int axis = main.getAsInt();
                long factor = coordinate.factor(axis);
                long edge = factor > 0 ? tile.lo(n) : tile.hi(n);
                extents[axis] = Math.max(1, tile.extent(n) / Math.abs(factor));
                origin[axis] = -Math.floorMod(Math.floorDiv(coordinate.atOrigin(space) - edge, factor), extents[axis]);
            }
        }
    }

    private void split(List<Integer> outermostFirst, long mostCells) {
        for (int axis : outermostFirst) {
            while (cells() > mostCells && used(axis) > 1) {
                extents[axis] = (extents[axis] + 1) / 2;
            }
        }
    }

    private void join(List<Integer> outermostFirst, long mostCells) {
        int tiles = 1;
        for (int n = outermostFirst.size() - 1; n >= 0; n--) {
            int axis = outermostFirst.get(n);
            while (cells() <= mostCells / 2
                    && tiles < MOST_TILES
                    && origin[axis] + extents[axis] < space.extent(axis)) {
                extents[axis] *= 2;
                tiles *= 2;
            }
        }
    }

    private long used(int axis) {
        return Math.min(extents[axis], space.extent(axis));
    }

    private long cells() {
        return Domain.ofExtents(
                        IntStream.range(0, extents.length).mapToLong(this::used).toArray())
                .cells();
    }
}
