package io.tilefuse.storage.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/** Statements that run on one connection. */
public interface ConnectionWork<T> {
    T run(Connection connection) throws SQLException;
}
