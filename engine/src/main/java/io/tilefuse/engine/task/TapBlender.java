package io.tilefuse.engine.task;

import io.tilefuse.api.type.Atom;
import io.tilefuse.engine.rank.LaneScan;
import io.tilefuse.engine.rank.Modes;
import io.tilefuse.engine.rank.Quantiles;
import io.tilefuse.formats.cells.RecentValues;
import io.tilefuse.model.plan.Remap;
import io.tilefuse.model.remap.Remapper;
import io.tilefuse.model.remap.Remapping;
import io.tilefuse.model.remap.TapTable;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tree.Blend;
import io.tilefuse.model.tree.OrderStatistic;
import io.tilefuse.model.tree.Quantile;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Makes blocks of a target's cells from their taps. A block has its lanes first, and then the rows and columns of its
 * map. All regridding goes through here, that of a query and that of files on their way in. Thread-safe.
 */
public final class TapBlender {
    /** A block has at most so many cells of the target's map. */
    static final long MOST_MAP_CELLS = 1 << 16;

    /** About so many cells of the source are fetched at a time, or of each of its maps in a block as deep as a tile. */
    static final long MOST_FETCHED = 1 << 19;

    /** A tap in its table, and the room that the table grew by. */
    static final int TAP_BYTES = 16;

    /** Interpolation has a few taps for each cell of the target, whatever the source is like. */
    static final int USUAL_TAPS = 4;

    private record TapKey(Remapping remapping, Domain box) {}

    /** The taps of small maps, for all statements. They depend on nothing but their key. */
    private static final RecentValues<TapKey, List<Remapper.SourcePart>> KEPT = new RecentValues<>(
            parts -> parts.stream().mapToLong(part -> part.taps().get().bytes()).sum());

    private final Blend blend;
    private final Remapper remapper;
    private final BiConsumer<Domain, Consumer<Tile>> source;
    private final long rankingBytes;
    private final boolean keepsTaps;

    /**
     * @param map the part of the target that will be asked for
     * @param source hands over the floats or doubles of a box, of which NaN is missing
     * @param rankingBytes what a median or a mode may hold
     */
    public TapBlender(
            Blend blend, Remapper remapper, Domain map, BiConsumer<Domain, Consumer<Tile>> source, long rankingBytes) {
        this.blend = blend;
        this.remapper = remapper;
        this.source = source;
        this.rankingBytes = rankingBytes;
        this.keepsTaps =
                map.cells() * (USUAL_TAPS + remapper.density()) * TAP_BYTES <= (double) RecentValues.MOST_BYTES;
    }

    /** How many cells a block's map should have at most. */
    public static long mapCells(Remapper remapper) {
        return (long) Math.max(1, Math.min(MOST_MAP_CELLS, MOST_FETCHED / 2.0 / remapper.density()));
    }

    private static Domain mapOf(Domain region) {
        return region.select(List.of(region.dimension() - 2, region.dimension() - 1));
    }

    /** Fills a channel of results for each of the source's, and of its type. */
    public void blend(Domain region, List<Channel> results) {
        List<Remapper.SourcePart> parts = parts(region);
        OrderStatistic statistic = blend.statistic();
        if (statistic == null) {
            sum(region, parts, results, 0);
        } else if (statistic instanceof Quantile quantile && quantile.fraction() % 1 == 0) {
            sum(region, parts, results, quantile.fraction() == 0 ? -1 : 1);
        } else {
            rank(region, parts, results, statistic);
        }
    }

    List<Remapper.SourcePart> parts(Domain region) {
        Domain map = mapOf(region);
        if (!keepsTaps) {
            return remapper.parts(map, MOST_FETCHED);
        }
        return KEPT.get(
                new TapKey(blend.remapping(), map),
                () -> remapper.parts(map, MOST_FETCHED).stream()
                        .map(part -> {
                            TapTable taps = part.taps().get();
                            return new Remapper.SourcePart(part.cells(), () -> taps);
                        })
                        .toList());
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
        source.accept(Remap.withMap(region, part.cells()), receiver);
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
        int lanes = (int) (cells / mapOf(region).cells());
        for (int n = 0; n < results.size(); n++) {
            int channel = n;
            LaneScan scan = receiver -> forEachPart(
                    region, parts, (taps, tile) -> receiver.accept(new TapRows(tile.channel(channel), taps, lanes)));

            write(
                    statistic instanceof Quantile quantile
                            ? Quantiles.of(scan, quantile.fraction(), cells, rankingBytes)
                            : Modes.of(scan, cells, rankingBytes),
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
