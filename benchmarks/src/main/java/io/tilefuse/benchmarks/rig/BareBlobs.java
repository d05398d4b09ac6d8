package io.tilefuse.benchmarks.rig;

import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** H2 by itself, as the measure of how fast bytes can be stored. */
public final class BareBlobs implements AutoCloseable {
    private static final int BLOB_BYTES = 1 << 20;

    private final Connection h2;
    private int tables;

    public BareBlobs(Path file) throws SQLException {
        h2 = DriverManager.getConnection("jdbc:h2:" + file.toAbsolutePath() + ";WRITE_DELAY=0");
        h2.setAutoCommit(false);
    }

    /** The milliseconds that it takes to make the bytes durable, in a new table. */
    public double insert(ByteBuffer bytes) throws SQLException {
        String table = "blobs" + tables++;
        long size = bytes.remaining();
        byte[] blob = new byte[BLOB_BYTES];
        try (Statement statement = h2.createStatement()) {
            statement.execute("CREATE TABLE " + table + " (id INT PRIMARY KEY, content BLOB)");
            long start = System.nanoTime();
            try (PreparedStatement insert = h2.prepareStatement("INSERT INTO " + table + " VALUES (?, ?)")) {
                while (bytes.hasRemaining()) {
                    int length = Math.min(BLOB_BYTES, bytes.remaining());
                    insert.setInt(1, bytes.position());
                    bytes.get(blob, 0, length);
                    insert.setBinaryStream(2, new ByteArrayInputStream(blob, 0, length), length);
                    insert.executeUpdate();
                }
            }
            h2.commit();
            statement.execute("CHECKPOINT SYNC");
            double millis = Clock.millisSince(start);
            try (ResultSet stored = statement.executeQuery("SELECT SUM(OCTET_LENGTH(content)) FROM " + table)) {
                Soundness.that(stored.next() && stored.getLong(1) == size, "H2 holds other bytes than it was given");
            }
            return millis;
        }
    }

    @Override
    public void close() throws SQLException {
        h2.close();
    }
}
