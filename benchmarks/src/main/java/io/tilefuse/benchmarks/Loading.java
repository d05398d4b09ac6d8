package io.tilefuse.benchmarks;

import io.tilefuse.api.Engine;
import io.tilefuse.benchmarks.data.Noise;
import io.tilefuse.benchmarks.rig.BareBlobs;
import io.tilefuse.benchmarks.rig.BenchmarkSetup;
import io.tilefuse.benchmarks.rig.Clock;
import io.tilefuse.benchmarks.rig.Goal;
import io.tilefuse.benchmarks.rig.ServerProcess;
import io.tilefuse.benchmarks.rig.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Loading random cells over HTTP, against putting the same bytes straight into H2. Both end durable. */
final class Loading {

    private static final int ROUNDS = 3;
    private static final double MOST_SLOWDOWN = 1.3;

    private Loading() {}

    static Table measure(BenchmarkSetup workspace) throws IOException, SQLException {
        Noise noise = new Noise(workspace.size(16_384, 1024), workspace.size(16_384, 4096), 5);

        List<Double> bare = new ArrayList<>();
        List<Double> served = new ArrayList<>();
        try (ServerProcess server = workspace.serve("load");
                BareBlobs h2 = new BareBlobs(workspace.folder().resolve("bare"))) {
            for (int round = 0; round <= ROUNDS; round++) {
                bare.add(h2.insert(ByteBuffer.wrap(noise.cells())));
                served.add(upload(server, "cells" + round, noise));
            }
        }
        // The first round warms both JVMs.
        double bareMillis = Clock.median(bare.subList(1, bare.size()));
        double servedMillis = Clock.median(served.subList(1, served.size()));
        double megabytes = noise.cells().length / 1e6;
        double ratio = servedMillis / bareMillis;

        Table table = new Table("path", "MB", "ms", "MB/s", "ratio", "target", "met");
        table.add("bare H2 BLOBs", megabytes, bareMillis, 1000 * megabytes / bareMillis);
        table.add(
                "insert over HTTP",
                megabytes,
                servedMillis,
                1000 * megabytes / servedMillis,
                ratio,
                Goal.atMost(ratio, MOST_SLOWDOWN));
        return table;
    }

    private static double upload(ServerProcess server, String collection, Noise noise) {
        server.query("create collection " + collection + " GreySet", Engine.AUTO);
        double millis = Clock.once(() -> server.upload(
                "insert into " + collection + " values $1", noise.cells(), noise.domain(), Noise.ARRAY_TYPE));
        server.ask(noise.scan(collection), Engine.AUTO);
        return millis;
    }
}
