package io.tilefuse.engine.task;

import io.tilefuse.engine.schedule.Progress;
import io.tilefuse.engine.schedule.TaskBatch;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Gather;
import io.tilefuse.model.plan.Linear;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.ChannelPool;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a gather, block by block. A place that no tile holds gives zero. */
public final class GatherRunner implements TaskRunner {
    public static final int BLOCK_CELLS = 1 << 17;

    /** No side is cut below this while one that follows the tiles is longer. */
    private static final long SHORT_SIDE = 32;

    private static final int FEW_TILES = 16;

    private final Gather gather;
    private final List<Feed> coordinates;
    private final List<Feed> sources;
    private final Observer observer;
    private final Progress progress;
    private final ReadAhead readAhead;
    private final ListedTiles listed;
    private final Grid grid;

    GatherRunner(Gather gather, List<Feed> coordinates, List<Feed> sources, Resources resources) {
        this.gather = gather;
        this.coordinates = coordinates;
        this.sources = sources;
        this.observer = resources.observer();
        this.progress = resources.ticket().meter();
        this.readAhead = new ReadAhead(gather, sources, resources);
        this.listed = new ListedTiles(gather, readAhead, resources);
        this.grid = blocks();
    }

    /** Blocks follow the source's tiles along the axes that are read step for step, so that few blocks need each tile. */
    private Grid blocks() {
        Domain space = gather.domain();
        long[] origin = space.origin();
        long[] extents = space.extents();
        Set<Integer> followed = new HashSet<>();
        Domain tile = sources.get(0).array().grid().unit();
        ReadRegion.reach(gather, space)
                .intersection(gather.sources().get(0).domain())
                .ifPresent(reach -> {
                    for (int n = 0; n < reach.dimension(); n++) {
                        List<Linear> loops = gather.inputs().get(n).coordinates();
                        int axis =
                                loops.size() == 1 ? loops.get(0).mainAxis(space).orElse(-1) : -1;
                        long step = axis < 0 ? 0 : step(reach.extent(n), space, axis);
                        if (step > 0 && tile.extent(n) <= BLOCK_CELLS && followed.add(axis)) {
                            extents[axis] = Math.max(1, tile.extent(n) / step);
                            origin[axis] = -Math.floorMod(Math.floorDiv(reach.lo(n) - tile.lo(n), step), extents[axis]);
                        }
                    }
                });
        while (Domain.ofExtents(extents).cells() > BLOCK_CELLS) {
            int halved = IntStream.range(0, extents.length)
                    .boxed()
                    .max(Comparator.comparingLong(axis -> followed.contains(axis) || extents[axis] <= SHORT_SIDE
                            ? Math.min(extents[axis], SHORT_SIDE)
                            : extents[axis]))
                    .orElseThrow();
            extents[halved] = (extents[halved] + 1) / 2;
        }
        return new Grid(Domain.ofExtents(extents).movedTo(origin));
    }

    /** How far apart an axis seems to read, or 0. A longer step counts only where thin blocks would still be full. */
    private static long step(long reached, Domain space, int axis) {
        long gaps = space.extent(axis) - 1;
        boolean even = (reached - 1) % gaps == 0;
        return even && (reached - 1 == gaps || space.with(axis, 0, 0).cells() >= BLOCK_CELLS)
                ? (reached - 1) / gaps
                : 0;
    }

    @Override
    public Stage stage() {
        return gather;
    }

    @Override
    public List<Feed> feeds() {
        return Stream.concat(coordinates.stream(), sources.stream()).toList();
    }

    /** Only the coordinates tell which part of a source is read. A table of few tiles is not worth computing them twice. */
    @Override
    public void foresee(Domain block, Lookups lookups) {
        for (int n = 0; n < coordinates.size(); n++) {
            lookups.add(coordinates.get(n).array(), gather.inputs().get(n).image(block));
        }
        boolean costly = coordinates.stream().anyMatch(feed -> feed.array() instanceof Pipelined);
        for (TiledArray array : sources.stream().map(Feed::array).distinct().toList()) {
            if (costly && array.grid().count(array.domain()) <= FEW_TILES) {
                lookups.add(array, array.domain());
            } else {
                GatherPlaces.of(block, gather.inputs(), coordinates)
                        .hullWithin(array.domain())
                        .ifPresent(hull -> lookups.add(array, hull));
            }
        }
    }

    @Override
    public Grid grid() {
        return grid;
    }

    @Override
    public Tile compute(Domain block) {
        return gatherInto(Tile.allocate(gather.outputTypes(), block), block);
    }

    @Override
    public Tile compute(Domain block, ChannelPool pool) {
        List<Channel> zeros = new ArrayList<>();
        gather.outputTypes()
                .forEach(type -> zeros.add(
                        pool.take(type, Math.toIntExact(block.cells())).fill(0)));
        return gatherInto(new Tile(block, zeros), block);
    }

    private Tile gatherInto(Tile result, Domain block) {
        TaskBatch.checkpoint();
        GatherPlaces places = GatherPlaces.of(block, gather.inputs(), coordinates);
        long start = System.nanoTime();
        try (ReadAhead.TaskReads reads = readAhead.forTask(1);
                ListedTiles.BlockLoads loads = listed.of(places, sources.get(0).array(), reads)) {
            if (readAhead.isWorthwhile()) {
                route(places, (n, tile, moves) -> reads.expect(sources.get(n), tile));
            }
            route(places, (n, tile, moves) -> {
                Feed source = sources.get(n);
                moves.apply(source.read(tile, ref -> loads.load(source.array(), ref)), result.channel(n));
            });
        }
        observer.gathered(gather, System.nanoTime() - start);
        progress.visit(block.cells());
        return result;
    }

    private interface TileAction {
        void take(int source, TileRef tile, GatherMoves moves);
    }

    /** Goes through the tiles that have cells to give. The sources of one array take each of its tiles in turn. */
    private void route(GatherPlaces places, TileAction action) {
        for (TiledArray array : sources.stream().map(Feed::array).distinct().toList()) {
            GatherRouter.route(places, array, (tile, moves) -> {
                for (int n = 0; n < sources.size(); n++) {
                    if (sources.get(n).array().equals(array)) {
                        action.take(n, tile, moves);
                    }
                }
            });
        }
    }
}
