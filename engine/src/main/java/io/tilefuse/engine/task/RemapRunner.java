package io.tilefuse.engine.task;

import io.tilefuse.api.type.Atom;
import io.tilefuse.engine.rank.LaneScan;
import io.tilefuse.engine.rank.Modes;
import io.tilefuse.engine.rank.Quantiles;
import io.tilefuse.formats.cells.RecentValues;
import io.tilefuse.model.plan.Remap;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.remap.Remapper;
import io.tilefuse.model.remap.Remapping;
import io.tilefuse.model.remap.TapTable;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.ChannelPool;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tree.OrderStatistic;
import io.tilefuse.model.tree.Quantile;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Runs a remap. A block is a box of the target's map in some lanes, all of which share its taps. */
public final class RemapRunner implements TaskRunner {
    /** A block has at most so many cells of the target's map, and of all its lanes. */
    private static final long MOST_MAP_CELLS = 1 << 16;

    private static final long MOST_CELLS = 1 << 18;

    /** But a block may be this large to have all the lanes of a tile, which is then read once and need not be cached. */
    private static final long MOST_BYTES = 64 << 20;

    /** About so many cells of the source are fetched at a time, or of each of its maps in a block as deep as a tile. */
    private static final long MOST_FETCHED = 1 << 19;

    /** A tap in its table, and the room that the table grew by. */
    private static final int TAP_BYTES = 16;

    /** Interpolation has a few taps for each cell of the target, whatever the source is like. */
    private static final int USUAL_TAPS = 4;

    private record TapKey(Remapping remapping, Domain box) {}

    /** The taps of small maps, for all statements. They depend on nothing but their key. */
    private static final RecentValues<TapKey, List<Remapper.SourcePart>> KEPT = new RecentValues<>(
            parts -> parts.stream().mapToLong(part -> part.taps().get().bytes()).sum());

    private final Remap remap;
    private final List<Feed> feeds;
    private final FedValues values;
    private final Resources resources;
    private final Grid grid;
    private final boolean keepsTaps;

    RemapRunner(Remap remap, List<Feed> feeds, Resources resources) {
        this.remap = remap;
        this.feeds = feeds;
        this.values = new FedValues(feeds);
        this.resources = resources;
        this.grid = new Grid(block(remap, values.array().grid().unit(), resources));
        this.keepsTaps = remap.mapOf(remap.domain()).cells()
                        * (USUAL_TAPS + remap.remapper().density())
                        * TAP_BYTES
                <= (double) RecentValues.MOST_BYTES;
    }

    private static long mapCells(Remap remap) {
        return (long) Math.max(
                1,
                Math.min(MOST_MAP_CELLS, MOST_FETCHED / 2.0 / remap.remapper().density()));
    }

    /** Whether a block has the whole of the target's map, so that no cell of the source is fetched twice. */
    public static boolean takesWholeMaps(Remap remap) {
        return remap.mapOf(remap.domain()).cells() <= mapCells(remap);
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
        long cells = mapCells(remap);
        long rows = Math.min(whole.extent(0), Math.max((long) Math.sqrt((double) cells), cells / whole.extent(1)));
        Domain map = Domain.ofExtents(rows, Math.min(whole.extent(1), cells / rows));
        double perLane =
                map.cells() * Math.max(1.0 / MOST_CELLS, remap.remapper().density() / MOST_FETCHED);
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
        double taps = Math.min(remap.points(space), MOST_FETCHED)
                + USUAL_TAPS * Math.min((double) region.cells(), MOST_MAP_CELLS);
        return cells + taps * TAP_BYTES;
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
        parts(region).forEach(part -> lookups.add(values.array(), Remap.withMap(region, part.cells())));
    }

    private List<Remapper.SourcePart> parts(Domain region) {
        Domain map = remap.mapOf(region);
        if (!keepsTaps) {
            return remap.remapper().parts(map, MOST_FETCHED);
        }
        return KEPT.get(
                new TapKey(remap.blend().remapping(), map),
                () -> remap.remapper().parts(map, MOST_FETCHED).stream()
                        .map(part -> {
                            TapTable taps = part.taps().get();
                            return new Remapper.SourcePart(part.cells(), () -> taps);
                        })
                        .toList());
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
        List<Remapper.SourcePart> parts = parts(region);
        OrderStatistic statistic = remap.blend().statistic();
        if (statistic == null) {
            sum(region, parts, results, 0);
        } else if (statistic instanceof Quantile quantile && quantile.fraction() % 1 == 0) {
            sum(region, parts, results, quantile.fraction() == 0 ? -1 : 1);
        } else {
            rank(region, parts, results, statistic);
        }
        resources.observer().gathered(remap, System.nanoTime() - start);
        return new Tile(region, results);
    }

    /** Hands over the taps of each part that has any, with its cells in all the region's lanes. */
    private void forEachPart(Domain region, List<Remapper.SourcePart> parts, BiConsumer<TapTable, Tile> receiver) {
        for (Remapper.SourcePart part : parts) {
            TapTable taps = part.taps().get();
            if (!taps.isEmpty()) {
                fetch(region, part, tile -> receiver.accept(taps, tile));
            }
        }
    }

    private void fetch(Domain region, Remapper.SourcePart part, Consumer<Tile> receiver) {
        Domain box = Remap.withMap(region, part.cells());
        values.fetch(box, receiver);
        resources.ticket().meter().visit(box.cells());
    }

    private void sum(Domain region, List<Remapper.SourcePart> parts, List<Channel> results, int extreme) {
        if (parts.size() == 1 && extreme == 0 && results.stream().allMatch(result -> result.type() == Atom.FLOAT)) {
            TapTable taps = parts.get(0).taps().get();
            fetch(region, parts.get(0), tile -> {
                for (int n = 0; n < results.size(); n++) {
                    TapSums.means(taps, (float[]) tile.channel(n).values(), (float[])
                            results.get(n).values());
                }
            });
            return;
        }
        List<TapSums> sums = results.stream()
                .map(result -> new TapSums(result.length(), extreme))
                .toList();
        forEachPart(region, parts, (taps, tile) -> {
            for (int n = 0; n < sums.size(); n++) {
                sums.get(n).add(taps, tile.channel(n));
            }
        });
        for (int n = 0; n < sums.size(); n++) {
            write(sums.get(n).results(), results.get(n));
        }
    }

    private static void write(double[] numbers, Channel results) {
        if (results.values() instanceof float[] floats) {
            for (int n = 0; n < floats.length; n++) {
                floats[n] = (float) numbers[n];
            }
        } else {
            System.arraycopy(numbers, 0, results.values(), 0, numbers.length);
        }
    }

    private void rank(Domain region, List<Remapper.SourcePart> parts, List<Channel> results, OrderStatistic statistic) {
        int cells = (int) region.cells();
        int lanes = (int) (cells / remap.mapOf(region).cells());
        for (int n = 0; n < results.size(); n++) {
            int channel = n;
            LaneScan scan = receiver -> forEachPart(
                    region, parts, (taps, tile) -> receiver.accept(new TapRows(tile.channel(channel), taps, lanes)));
            long bytes = RankingRunner.bytes(resources);
            write(
                    statistic instanceof Quantile quantile
                            ? Quantiles.of(scan, quantile.fraction(), cells, bytes)
                            : Modes.of(scan, cells, bytes),
                    results.get(n));
        }
    }

    /** Each tap is a row of cells, one in each of the block's maps. */
    private record TapRows(Channel values, TapTable taps, int maps) implements LaneScan.LaneTile {
        @Override
        public void forEachRow(LaneScan.RowVisitor visitor) {
            for (int target = 0; target < taps.targets(); target++) {
                for (int tap = taps.starts()[target]; tap < taps.starts()[target + 1]; tap++) {
                    visitor.visit(taps.cells()[tap] >> 1, values.length() / maps, target, taps.targets(), maps);
                }
            }
        }
    }
}
