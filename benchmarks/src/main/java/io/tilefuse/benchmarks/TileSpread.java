package io.tilefuse.benchmarks;

import io.tilefuse.benchmarks.rig.BenchmarkSetup;
import io.tilefuse.benchmarks.rig.Goal;
import io.tilefuse.benchmarks.rig.Soundness;
import io.tilefuse.benchmarks.rig.Table;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.Settings;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.storage.Store;
import io.tilefuse.storage.TileAddress;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.location.Location;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** How evenly the tiles that a random window meets lie in the stores that {@code POSTGRES_URLS} names. */
final class TileSpread {
    private static final int TILE_SIDE = 4;
    private static final double MOST_TYPICAL_PERCENT = 15;

    private static final List<Interval> WINDOW_TILES =
            List.of(new Interval(64, 64), new Interval(65, 128), new Interval(129, 1024));

    private TileSpread() {}

    static Table measure(BenchmarkSetup workspace) {
        List<Location> stores = Stream.of(System.getenv("POSTGRES_URLS").split(" "))
                .map(Location::parse)
                .toList();
        try (Database database = Database.open(stores.get(0), Settings.defaults())) {
            stores.stream().skip(1).forEach(database.administration()::addStore);
            fill(database, "map", "LongSet", 2, workspace.size(150, 50));
            fill(database, "cube", "LongSet3", 3, workspace.size(32, 16));
        }
        Table table = new Table("windows of", "tiles", "median % from even", "90th percentile", "target", "met");
        try (Store store = Store.open(stores.get(0), 0, Duration.ZERO);
                Snapshot snapshot = store.snapshot()) {
            long[] indexed = new long[stores.size()];
            for (String name : List.of("map", "cube")) {
                StoredArray array = snapshot.collection(name).arrays().get(0);
                long[] whole = tilesByStore(array, array.domain());
                Arrays.setAll(indexed, n -> indexed[n] + whole[n]);
                addRows(table, name, array, random -> window(array.domain(), random), workspace);
                if (name.equals("cube")) {
                    addRows(
                            table,
                            "slices of the cube",
                            array,
                            random -> slice(window(array.domain(), random), random),
                            workspace);
                }
            }
            long[] stored = store.stores().stream()
                    .mapToLong(address -> store.sizeOf(address).tiles())
                    .toArray();
            Soundness.that(Arrays.equals(indexed, stored), "the stores do not hold the tiles that the index says");
        }
        return table;
    }

    private static void addRows(
            Table table,
            String title,
            StoredArray array,
            Function<SplittableRandom, Domain> windows,
            BenchmarkSetup workspace) {
        for (Interval tiles : WINDOW_TILES) {
            SplittableRandom random = new SplittableRandom(tiles.lo());
            double[] percents = Stream.generate(() -> windows.apply(random))
                    .filter(window -> tiles.lo() <= array.grid().count(window)
                            && array.grid().count(window) <= tiles.hi())
                    .limit(workspace.size(1000, 20))
                    .mapToDouble(window -> percentFromEven(tilesByStore(array, window)))
                    .sorted()
                    .toArray();
            double median = percents[percents.length / 2];
            table.add(
                    title,
                    tiles.lo() + " to " + tiles.hi(),
                    median,
                    percents[percents.length * 9 / 10],
                    Goal.atMost(median, MOST_TYPICAL_PERCENT));
        }
    }

    private static void fill(Database database, String name, String type, int dimension, long tilesPerSide) {
        Domain domain = cube(dimension, tilesPerSide * TILE_SIDE);
        database.execute("create collection " + name + " " + type).close();
        database.execute("insert into %s values marray x in %s values (long) (x[0] + x[1]) tiling regular %s"
                        .formatted(name, domain, cube(dimension, TILE_SIDE)))
                .close();
    }

    private static Domain cube(int dimension, long side) {
        return Domain.ofExtents(LongStream.generate(() -> side).limit(dimension).toArray());
    }

    /** How far the fullest or the emptiest store is from the mean. */
    private static double percentFromEven(long[] tiles) {
        double even = Arrays.stream(tiles).average().orElseThrow();
        return 100
                * Arrays.stream(tiles)
                        .mapToDouble(count -> Math.abs((double) count - even))
                        .max()
                        .orElseThrow()
                / even;
    }

    /** A window's first cells along a random axis. */
    private static Domain slice(Domain window, SplittableRandom random) {
        long[] extents = window.extents();
        extents[random.nextInt(extents.length)] = 1;
        return Domain.ofExtents(extents).movedTo(window.origin());
    }

    /** The box between two random cells. */
    private static Domain window(Domain domain, SplittableRandom random) {
        return Domain.of(IntStream.range(0, domain.dimension())
                .mapToObj(axis -> random.longs(2, 0, domain.extent(axis)).summaryStatistics())
                .map(ends -> new Interval(ends.getMin(), ends.getMax()))
                .toList());
    }

    private static long[] tilesByStore(StoredArray array, Domain window) {
        long[] tiles = new long[array.readsAtOnce()];
        array.tiles(window)
                .forEach(tile -> tiles[TileAddress.of(tile).orElseThrow().store()]++);
        return tiles;
    }
}
