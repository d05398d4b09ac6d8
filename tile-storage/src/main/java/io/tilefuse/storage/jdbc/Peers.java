package io.tilefuse.storage.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;

/**
 * The processes that have a database open, as one of them sees the others. A process counts as alive for as long as it
 * keeps reporting, and only so long are its snapshots and its unpublished writes safe from the garbage collector.
 */
public interface Peers extends AutoCloseable {
    /** The number of this process, which no other has had. */
    long self();

    /** Whether there can be others, so that what this process knows of the catalog may be out of date. */
    boolean isShared();

    /** Says that this process is alive, and will read no version before the given one. */
    void report(long oldestReadable);

    /** Whether the last report is so long ago that the others may soon give this process up. */
    boolean isReportOverdue();

    /** Gives up those that have been silent for too long, and lists the rest. */
    Set<Long> alive();

    /** The oldest version that any other process may read. */
    long oldestReadable();

    /** Waits until no other process commits, and keeps it so. A turn can be lost unnoticed, so no safety rests on it. */
    void takeTurn();

    /** This cannot fail. */
    void endTurn();

    /** Notes, within the transaction that publishes a version, that it is this process's. */
    void notePublished(Connection connection, long version) throws SQLException;

    /** A version after which this process has published none, and up to which all its attempts have ended. */
    long lastPublished();

    /** The first OID, from the given one on, that no other process has taken. */
    long takeOid(long least);

    /** Frees an OID, unless a later one has been taken. This cannot fail. */
    void giveBack(long oid);

    /** Tells the others that this process has left. This cannot fail. */
    @Override
    void close();
}
