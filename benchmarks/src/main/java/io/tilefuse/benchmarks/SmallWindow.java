package io.tilefuse.benchmarks;

import io.tilefuse.api.Request;
import io.tilefuse.benchmarks.data.Noise;
import io.tilefuse.benchmarks.rig.BenchmarkSetup;
import io.tilefuse.benchmarks.rig.Clock;
import io.tilefuse.benchmarks.rig.EmbeddedDatabase;
import io.tilefuse.benchmarks.rig.Goal;
import io.tilefuse.benchmarks.rig.Soundness;
import io.tilefuse.benchmarks.rig.Table;
import io.tilefuse.engine.Settings;
import java.util.Arrays;
import java.util.SplittableRandom;

/** A small window in an array of a million tiles, against one in an array of a thousand. */
final class SmallWindow {
    private static final int TILE_SIDE = 8;
    private static final int WINDOW_SIDE = 16;
    private static final int FEW_PLACES = 20;
    private static final double MOST_SLOWDOWN = 2;

    private record Tiled(String name, int side, Noise noise) {
        static Tiled store(EmbeddedDatabase database, String name, int tilesPerSide) {
            int side = tilesPerSide * TILE_SIDE;
            Noise noise = new Noise(side, side, side);
            noise.store(database, name, "tiling regular [0:%d,0:%d]".formatted(TILE_SIDE - 1, TILE_SIDE - 1));
            return new Tiled(name, side, noise);
        }

        int tiles() {
            return side / TILE_SIDE * (side / TILE_SIDE);
        }

        /** Each run reads the window at one of this many random places. */
        Runnable reader(EmbeddedDatabase database, int places) {
            SplittableRandom choice = new SplittableRandom(places);
            return () -> {
                SplittableRandom place = new SplittableRandom(choice.nextInt(places));
                int row = place.nextInt(side - WINDOW_SIDE);
                int column = place.nextInt(side - WINDOW_SIDE);
                byte[] window = database.bytes(Request.of("select a[%d:%d,%d:%d] from %s as a"
                        .formatted(row, row + WINDOW_SIDE - 1, column, column + WINDOW_SIDE - 1, name)));
                Soundness.that(Arrays.equals(window, noise.square(row, column, WINDOW_SIDE)), "a window is wrong");
            };
        }
    }

    private SmallWindow() {}

    static Table measure(BenchmarkSetup workspace) {
        Table table = new Table("windows", "tiles", "ms", "ratio", "target", "met");
        int rounds = workspace.size(5000, 100);
        Tiled small;
        Tiled large;
        try (EmbeddedDatabase database = workspace.open("window")) {
            small = Tiled.store(database, "small", 32);
            large = Tiled.store(database, "large", workspace.size(1000, 100));
            compare(table, "a few places, cached", rounds, database, FEW_PLACES, small, large);
        }
        try (EmbeddedDatabase database =
                workspace.open("window", Settings.defaults().withCacheBytes(0))) {
            compare(table, "anywhere, no tile cache", rounds, database, Integer.MAX_VALUE, small, large);
        }
        return table;
    }

    private static void compare(
            Table table, String title, int rounds, EmbeddedDatabase database, int places, Tiled small, Tiled large) {
        Runnable[] readers = {small.reader(database, places), large.reader(database, places)};
        Clock.inTurns(rounds, readers); // warms the JVM
        double[] millis = Clock.inTurns(rounds, readers);
        double ratio = millis[1] / millis[0];
        table.add(title, small.tiles(), millis[0]);
        table.add(title, large.tiles(), millis[1], ratio, Goal.atMost(ratio, MOST_SLOWDOWN));
    }
}
