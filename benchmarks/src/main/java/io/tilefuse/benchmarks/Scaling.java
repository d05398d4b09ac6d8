package io.tilefuse.benchmarks;

import io.tilefuse.api.Engine;
import io.tilefuse.benchmarks.data.Noise;
import io.tilefuse.benchmarks.rig.BenchmarkSetup;
import io.tilefuse.benchmarks.rig.CheckedQuery;
import io.tilefuse.benchmarks.rig.Clock;
import io.tilefuse.benchmarks.rig.EmbeddedDatabase;
import io.tilefuse.benchmarks.rig.Goal;
import io.tilefuse.benchmarks.rig.Table;
import io.tilefuse.engine.Settings;

/** The time per cell of a scan of ten times the cells, when neither array fits in the tile cache. */
final class Scaling {
    private static final int COLUMNS = 8192;
    private static final double MOST_SLOWDOWN = 1.3;

    private Scaling() {}

    static Table measure(BenchmarkSetup workspace) {
        int rows = workspace.size(10_240, 1024);
        long cells = (long) rows * COLUMNS;
        // A cache that held much of the smaller array would flatter it.
        try (EmbeddedDatabase database =
                workspace.open("scaling", Settings.defaults().withCacheBytes(cells / 16))) {
            CheckedQuery small = store(database, "small", rows);
            CheckedQuery large = store(database, "large", 10 * rows);
            database.heat(small, Engine.AUTO, workspace.clock());
            double[] millis = Clock.inTurns(workspace.size(7, 1), () -> database.ask(small), () -> database.ask(large));
            double ratio = millis[1] / 10 / millis[0];

            Table table = new Table("cells", "cache hits %", "ms", "ns per cell", "ratio", "target", "met");
            table.add(cells, database.analyze(small).cacheHitPercent(), millis[0], millis[0] * 1e6 / (double) cells);
            table.add(
                    10 * cells,
                    database.analyze(large).cacheHitPercent(),
                    millis[1],
                    millis[1] * 1e5 / (double) cells,
                    ratio,
                    Goal.atMost(ratio, MOST_SLOWDOWN));
            return table;
        }
    }

    private static CheckedQuery store(EmbeddedDatabase database, String collection, int rows) {
        Noise noise = new Noise(rows, COLUMNS, rows);
        noise.store(database, collection, "");
        return noise.scan(collection);
    }
}
