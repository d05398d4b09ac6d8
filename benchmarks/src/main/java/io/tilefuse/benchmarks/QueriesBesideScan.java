package io.tilefuse.benchmarks;

import io.tilefuse.api.Engine;
import io.tilefuse.benchmarks.data.Noise;
import io.tilefuse.benchmarks.rig.BenchmarkSetup;
import io.tilefuse.benchmarks.rig.CheckedQuery;
import io.tilefuse.benchmarks.rig.Clock;
import io.tilefuse.benchmarks.rig.EmbeddedDatabase;
import io.tilefuse.benchmarks.rig.Goal;
import io.tilefuse.benchmarks.rig.ServerProcess;
import io.tilefuse.benchmarks.rig.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Small queries over HTTP on an idle server, and beside one scan that keeps every processor busy. */
final class QueriesBesideScan {
    private static final int WINDOW_SIDE = 256;
    private static final double MOST_SLOWDOWN = 3;

    /** Repeats of the scan's expression over the array. Each takes a transcendental function of every cell. */
    private static final int PASSES = 64;

    private final BenchmarkSetup workspace;
    private final ServerProcess server;
    private final CheckedQuery small;
    private final CheckedQuery scan;

    private QueriesBesideScan(BenchmarkSetup workspace, ServerProcess server, Noise noise) {
        this.workspace = workspace;
        this.server = server;
        byte[] window = noise.square(100, 100, WINDOW_SIDE);
        this.small = CheckedQuery.exact(
                "select count_cells(a[100:%1$d,100:%1$d] > 127c) from noise as a".formatted(99 + WINDOW_SIDE),
                (double) IntStream.range(0, window.length)
                        .filter(n -> window[n] < 0)
                        .count());
        this.scan = CheckedQuery.exact(
                "select condense + over k in [1:%d] using count_cells(sin((double)a + k[0]) > 0d) from noise as a"
                        .formatted(PASSES),
                (double) IntStream.rangeClosed(1, PASSES)
                        .mapToLong(k -> noise.sum(value -> Math.sin(value + k) > 0 ? 1 : 0))
                        .sum());
    }

    static Table measure(BenchmarkSetup workspace) throws IOException {
        Noise noise = new Noise(workspace.size(8192, 512), workspace.size(4096, 512), 1);
        try (EmbeddedDatabase database = workspace.open("overtake")) {
            noise.store(database, "noise", "");
        }
        try (ServerProcess server = workspace.serve("overtake")) {
            return new QueriesBesideScan(workspace, server, noise).measure();
        }
    }

    private Table measure() {
        Table table = new Table(
                "small queries",
                "idle ms",
                "beside a scan ms",
                "scan alone ms",
                "scan beside them ms",
                "ratio",
                "target",
                "met");
        for (int n = workspace.size(5000, 50); n > 0; n--) {
            server.ask(small, Engine.AUTO);
        }
        scan();
        double alone = scan();
        for (int pause : new int[] {0, 50}) {
            List<Double> idle = new ArrayList<>();
            List<Double> busy = new ArrayList<>();
            List<Double> scans = new ArrayList<>();
            for (int round = workspace.size(2, 1); round > 0; round--) {
                long start = System.nanoTime();
                askUntil(() -> Clock.millisSince(start) > workspace.size(2000, 100), pause, idle);
                CompletableFuture<Double> running = CompletableFuture.supplyAsync(this::scan);
                askUntil(running::isDone, pause, busy);
                scans.add(running.join());
            }
            double ratio = Clock.median(busy) / Clock.median(idle);
            table.add(
                    pause == 0 ? "back to back" : pause + " ms apart",
                    Clock.median(idle),
                    Clock.median(busy),
                    alone,
                    Clock.median(scans),
                    ratio,
                    Goal.atMost(ratio, MOST_SLOWDOWN));
        }
        return table;
    }

    private double scan() {
        return Clock.once(() -> server.ask(scan, Engine.AUTO));
    }

    private void askUntil(BooleanSupplier over, int pauseMillis, List<Double> times) {
        do {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pauseMillis));
            times.add(Clock.once(() -> server.ask(small, Engine.AUTO)));
        } while (!over.getAsBoolean());
    }
}
