package io.tilefuse.engine.task;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.plan.Remap;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.ChannelPool;
import io.tilefuse.model.tile.Tile;
import java.util.List;
import java.util.function.Consumer;

/** Runs a remap. A block is a box of the target's map in some lanes, all of which share its taps. */
public final class RemapRunner implements TaskRunner {
    /** A block has at most so many cells in all its lanes. */
    private static final long MOST_CELLS = 1 << 18;

    /** But a block may be this large to have all the lanes of a tile, which is then read once and need not be cached. */
    private static final long MOST_BYTES = 64 << 20;

    private final Remap remap;
    private final List<Feed> feeds;
    private final FedValues values;
    private final Resources resources;
    private final Grid grid;
    private final TapBlender blender;

    RemapRunner(Remap remap, List<Feed> feeds, Resources resources) {
        this.remap = remap;
        this.feeds = feeds;
        this.values = new FedValues(feeds);
        this.resources = resources;
        this.grid = new Grid(block(remap, values.array().grid().unit(), resources));
        this.blender = new TapBlender(
                remap.blend(),
                remap.remapper(),
                remap.mapOf(remap.domain()),
                this::fetch,
                RankingRunner.bytes(resources));
    }

    /** Whether a block has the whole of the target's map, so that no cell of the source is fetched twice. */
    public static boolean takesWholeMaps(Remap remap) {
        return remap.mapOf(remap.domain()).cells() <= TapBlender.mapCells(remap.remapper());
    }

    private static long mostBytes(Resources resources) {
        return Math.min(MOST_BYTES, resources.memory() / (resources.workers().threads() + 1));
    }

    /** For a cell of the outputs: its values, its results and any sums. */
    private static double bytesPerCell(Remap remap) {
        boolean keepsSums = !takesWholeMaps(remap) || remap.outputTypes().contains(Atom.DOUBLE);
        return (1 + remap.remapper().density()) * Atom.bytesOf(remap.outputTypes())
                + (keepsSums ? 2.0 * Double.BYTES * remap.outputTypes().size() : 0);
    }

    /** About square on the map. Along the lanes it follows the tiles of the values. */
    private static Domain block(Remap remap, Domain tile, Resources resources) {
        Domain whole = remap.mapOf(remap.domain());
        long cells = TapBlender.mapCells(remap.remapper());
        long rows = Math.min(whole.extent(0), Math.max((long) Math.sqrt((double) cells), cells / whole.extent(1)));
        Domain map = Domain.ofExtents(rows, Math.min(whole.extent(1), cells / rows));
        double perLane =
                map.cells() * Math.max(1.0 / MOST_CELLS, remap.remapper().density() / TapBlender.MOST_FETCHED);
        long room = (long) Math.max(1, 1 / perLane);
        Domain block = Remap.withMap(tile, map);
        long deep = block.movedTo(remap.domain().origin())
                        .intersection(remap.domain())
                        .orElseThrow()
                        .cells()
                / map.cells();
        if (remap.blend().statistic() == null
                && (double) deep * map.cells() * bytesPerCell(remap) <= (double) mostBytes(resources)) {
            room = Math.max(room, deep);
        }
        for (int axis = tile.dimension() - 3; axis >= 0; axis--) {
            long side = Math.min(tile.extent(axis), remap.domain().extent(axis));
            long extent = side <= room ? room / side * side : (side - 1) / ((side - 1) / room + 1) + 1;
            block = block.with(axis, tile.lo(axis), tile.lo(axis) + extent - 1);
            room = Math.max(1, room / Math.min(extent, remap.domain().extent(axis)));
        }
        return block;
    }

    /** What a task holds, when a region of the outputs is made from a part of the space. */
    public static double taskBytes(Remap remap, Domain region, Domain space, Resources resources) {
        double cells = Math.min((double) region.cells() * bytesPerCell(remap), (double) mostBytes(resources));
        double taps = Math.min(remap.points(space), TapBlender.MOST_FETCHED)
                + TapBlender.USUAL_TAPS * Math.min((double) region.cells(), TapBlender.MOST_MAP_CELLS);
        return cells + taps * TapBlender.TAP_BYTES;
    }

    @Override
    public Stage stage() {
        return remap;
    }

    @Override
    public List<Feed> feeds() {
        return feeds;
    }

    @Override
    public Grid grid() {
        return grid;
    }

    @Override
    public void foresee(Domain region, Lookups lookups) {
        blender.parts(region).forEach(part -> lookups.add(values.array(), Remap.withMap(region, part.cells())));
    }

    @Override
    public Tile compute(Domain region) {
        return compute(region, new ChannelPool());
    }

    @Override
    public Tile compute(Domain region, ChannelPool pool) {
        long start = System.nanoTime();
        List<Channel> results = remap.outputTypes().stream()
                .map(type -> pool.take(type, Math.toIntExact(region.cells())))
                .toList();
        blender.blend(region, results);
        resources.observer().gathered(remap, System.nanoTime() - start);
        return new Tile(region, results);
    }

    private void fetch(Domain box, Consumer<Tile> receiver) {
        values.fetch(box, receiver);
        resources.ticket().meter().visit(box.cells());
    }
}
