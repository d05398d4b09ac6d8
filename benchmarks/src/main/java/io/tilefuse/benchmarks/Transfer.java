package io.tilefuse.benchmarks;

import io.tilefuse.api.Engine;
import io.tilefuse.benchmarks.data.Noise;
import io.tilefuse.benchmarks.rig.BenchmarkSetup;
import io.tilefuse.benchmarks.rig.Clock;
import io.tilefuse.benchmarks.rig.Goal;
import io.tilefuse.benchmarks.rig.ServerProcess;
import io.tilefuse.benchmarks.rig.Soundness;
import io.tilefuse.benchmarks.rig.Table;
import io.tilefuse.jdbc.CellArray;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** An array larger than either heap goes into a server and comes out again: through the driver, and by plain HTTP. */
final class Transfer {
    private static final int ROW_BYTES = 32_768;
    private static final String SERVER_HEAP = "-Xmx256m";
    private static final double LEAST_SHARE = 0.7;

    /** A file of random raw cells. */
    private record Cells(Path file, int rows, long checksum) {
        static Cells write(Path file, int rows) throws IOException {
            SplittableRandom random = new SplittableRandom(rows);
            byte[] row = new byte[ROW_BYTES];
            try (CheckedOutputStream out = new CheckedOutputStream(Files.newOutputStream(file), new CRC32C())) {
                for (int n = 0; n < rows; n++) {
                    random.nextBytes(row);
                    out.write(row);
                }
                return new Cells(file, rows, out.getChecksum().getValue());
            }
        }

        String domain() {
            return "[0:%d,0:%d]".formatted(rows - 1, ROW_BYTES - 1);
        }

        long bytes() {
            return (long) rows * ROW_BYTES;
        }
    }

    private enum Way {
        HTTP {
            @Override
            void send(ServerProcess server, String insert, Cells cells, InputStream in) {
                server.upload(insert, in, cells.bytes(), cells.domain(), Noise.ARRAY_TYPE);
            }

            @Override
            void fetch(ServerProcess server, String query, OutputStream out) {
                server.download(query, out);
            }
        },
        DRIVER {
            @Override
            void send(ServerProcess server, String insert, Cells cells, InputStream in) throws SQLException {
                try (Connection connection = DriverManager.getConnection(server.jdbcUrl());
                        PreparedStatement statement = connection.prepareStatement(insert)) {
                    statement.setArray(1, CellArray.of(cells.domain(), "char", in));
                    statement.executeUpdate();
                }
            }

            @Override
            void fetch(ServerProcess server, String query, OutputStream out) throws IOException, SQLException {
                try (Connection connection = DriverManager.getConnection(server.jdbcUrl());
                        ResultSet rows = connection.createStatement().executeQuery(query)) {
                    Soundness.that(rows.next(), "the array is gone");
                    ServerProcess.copy(rows.getBinaryStream(1), out);
                }
            }
        };

        abstract void send(ServerProcess server, String insert, Cells cells, InputStream in) throws SQLException;

        abstract void fetch(ServerProcess server, String query, OutputStream out) throws IOException, SQLException;
    }

    /** In milliseconds. */
    private record Trip(double in, double out) {}

    private Transfer() {}

    static Table measure(BenchmarkSetup workspace) throws IOException, SQLException {
        Cells warming = Cells.write(workspace.folder().resolve("warming"), workspace.size(2048, 32));
        Cells cells = Cells.write(workspace.folder().resolve("cells"), workspace.size(32_768, 512));
        List<Trip> plain = new ArrayList<>();
        List<Trip> driven = new ArrayList<>();
        for (int round = 0; round < workspace.size(3, 1); round++) {
            plain.add(onNewServer(workspace, Way.HTTP, warming, cells));
            driven.add(onNewServer(workspace, Way.DRIVER, warming, cells));
        }
        double megabytes = (double) cells.bytes() / 1e6;
        Table table = new Table("direction", "MB", "HTTP MB/s", "JDBC MB/s", "ratio", "target", "met");
        compare(
                table,
                "in",
                megabytes,
                plain.stream().map(Trip::in).toList(),
                driven.stream().map(Trip::in).toList());
        compare(
                table,
                "out",
                megabytes,
                plain.stream().map(Trip::out).toList(),
                driven.stream().map(Trip::out).toList());
        return table;
    }

    private static void compare(
            Table table, String direction, double megabytes, List<Double> plainMillis, List<Double> drivenMillis) {
        double plain = 1000 * megabytes / Clock.median(plainMillis);
        double driven = 1000 * megabytes / Clock.median(drivenMillis);
        table.add(direction, megabytes, plain, driven, driven / plain, Goal.atLeast(driven / plain, LEAST_SHARE));
    }

    /** So neither way meets the other's garbage, and the disk holds one copy at a time. */
    private static Trip onNewServer(BenchmarkSetup workspace, Way way, Cells warming, Cells cells)
            throws IOException, SQLException {
        try (ServerProcess server = workspace.serve("transfer", SERVER_HEAP)) {
            trip(server, way, "warming", warming);
            return trip(server, way, "cells", cells);
        } finally {
            workspace.delete("transfer");
        }
    }

    private static Trip trip(ServerProcess server, Way way, String collection, Cells cells)
            throws IOException, SQLException {
        server.query("create collection " + collection + " GreySet", Engine.AUTO);
        try (InputStream in = Files.newInputStream(cells.file());
                CheckedOutputStream out = new CheckedOutputStream(OutputStream.nullOutputStream(), new CRC32C())) {
            long start = System.nanoTime();
            way.send(server, "insert into " + collection + " values $1", cells, in);
            double sending = Clock.millisSince(start);
            way.fetch(server, "select c from " + collection + " as c", out);
            Trip trip = new Trip(sending, Clock.millisSince(start) - sending);
            Soundness.that(out.getChecksum().getValue() == cells.checksum(), "other cells came out than went in");
            return trip;
        }
    }
}
