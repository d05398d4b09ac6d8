package io.tilefuse.benchmarks;

import io.tilefuse.benchmarks.data.Noise;
import io.tilefuse.benchmarks.rig.Check;
import io.tilefuse.benchmarks.rig.Clock;
import io.tilefuse.benchmarks.rig.Served;
import io.tilefuse.benchmarks.rig.Table;
import io.tilefuse.benchmarks.rig.Target;
import io.tilefuse.benchmarks.rig.Workspace;
import io.tilefuse.model.Engine;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Loading random cells over HTTP, against putting the same bytes straight into H2. Both end durable. */
final class Loading {
    private static final int BLOB_BYTES = 1 << 20;
    private static final int ROUNDS = 3;
    private static final double MOST_SLOWDOWN = 2;

    private Loading() {}

    static Table measure(Workspace workspace) throws IOException, SQLException {
        Noise noise = new Noise(workspace.size(16_384, 1024), workspace.size(16_384, 4096), 5);
        String url = "jdbc:h2:" + workspace.folder().resolve("bare").toAbsolutePath() + ";WRITE_DELAY=0";
        List<Double> bare = new ArrayList<>();
        List<Double> served = new ArrayList<>();
        try (Served server = workspace.serve("load");
                Connection h2 = DriverManager.getConnection(url)) {
            h2.setAutoCommit(false);
            for (int round = 0; round <= ROUNDS; round++) {
                bare.add(insertBlobs(h2, "blobs" + round, noise.cells()));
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
                Target.atMost(ratio, MOST_SLOWDOWN));
        return table;
    }

    private static double upload(Served server, String collection, Noise noise) {
        server.query("create collection " + collection + " GreySet", Engine.AUTO);
        double millis = Clock.once(() -> server.upload(
                "insert into " + collection + " values $1", noise.cells(), noise.domain(), Noise.ARRAY_TYPE));
        server.ask(noise.scan(collection), Engine.AUTO);
        return millis;
    }

    private static double insertBlobs(Connection h2, String table, byte[] bytes) throws SQLException {
        try (Statement statement = h2.createStatement()) {
            statement.execute("CREATE TABLE " + table + " (id INT PRIMARY KEY, content BLOB)");
            long start = System.nanoTime();
            try (PreparedStatement insert = h2.prepareStatement("INSERT INTO " + table + " VALUES (?, ?)")) {
                for (int offset = 0; offset < bytes.length; offset += BLOB_BYTES) {
                    insert.setInt(1, offset);
                    insert.setBinaryStream(2, new ByteArrayInputStream(bytes, offset, BLOB_BYTES), BLOB_BYTES);
                    insert.executeUpdate();
                }
            }
            h2.commit();
            statement.execute("CHECKPOINT SYNC");
            double millis = Clock.millisSince(start);
            try (ResultSet stored = statement.executeQuery("SELECT SUM(OCTET_LENGTH(content)) FROM " + table)) {
                Check.that(
                        stored.next() && stored.getLong(1) == bytes.length, "H2 holds other bytes than it was given");
            }
            return millis;
        }
    }
}
