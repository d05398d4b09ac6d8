package io.tilefuse.storage.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/** What differs from one base DBMS to another. */
interface Backend extends AutoCloseable {
    /**
     * A new connection to a database whose tables exist.
     *
     * @param vacate ends all connections, and is run before the DBMS is restarted
     */
    Connection connect(Runnable vacate) throws SQLException;

    /** Ends a connection that nobody is using, whatever state the DBMS is in. */
    void disconnect(Connection connection) throws SQLException;

    /** Whether a connection still works. Must be cheap, since it is asked before each use. */
    boolean isAlive(Connection connection);

    /** Fails, with the reason, if what a connection has written may be lost. */
    void requireAlive(Connection connection) throws SQLException;

    /** Makes new connections able to write, where a failure has left the database readable only. */
    void prepareToWrite(Runnable vacate) throws SQLException;

    /** Returns once all that has been committed would survive a crash. */
    void sync(Connection connection) throws SQLException;

    /** Makes sure that the space of rows just deleted is given back, even if the process is then killed. */
    void settleDeletes(Connection connection) throws SQLException;

    /** Lets go of the database, after its connections have been closed. */
    @Override
    void close();
}
