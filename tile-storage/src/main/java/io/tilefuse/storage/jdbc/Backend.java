package io.tilefuse.storage.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/** What differs from one base DBMS to another. */
interface Backend extends AutoCloseable {
    /** A new connection to a database whose tables exist. */
    Connection connect() throws SQLException;

    /** Whether a connection still works. Must be cheap, since it is asked before each use. */
    boolean isAlive(Connection connection);

    /** Makes new connections able to write, where a failure has left the database readable only. */
    void prepareToWrite() throws SQLException;

    /** Returns once all that has been committed would survive a crash. */
    void sync(Connection connection) throws SQLException;

    /** Makes sure that the space of rows just deleted is given back, even if the process is then killed. */
    void settleDeletes(Connection connection) throws SQLException;

    /** Lets go of the database, after its connections have been closed. */
    @Override
    void close();
}
