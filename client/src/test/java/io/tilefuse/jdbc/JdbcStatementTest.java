package io.tilefuse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tilefuse.api.ErrorCode;
import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class JdbcStatementTest extends BothWays {
    @Test
    void anInsertCountsOneRowAndGivesItsOid() throws SQLException {
        assertThat(statement.executeUpdate(insert(1), Statement.RETURN_GENERATED_KEYS))
                .isOne();
        long key = onFirst(statement.getGeneratedKeys()).getLong(1);
        statement.executeUpdate(insert(2));
        assertThat(first("select g[0,0] from grids as g where oid(g) = " + key).getInt(1))
                .isOne();
    }

    @Test
    void aWriteCountsTheArraysThatItChanged() throws SQLException {
        for (int n = 1; n <= 3; n++) {
            statement.execute(insert(n));
        }
        assertThat(statement.executeUpdate("update grids as g set g assign g * 2f where g[0,0] > 1"))
                .isEqualTo(2);
        assertThat(statement.executeLargeUpdate("select g into copies from grids as g"))
                .isEqualTo(3);
        statement.execute("update grids as g set g assign c from copies as c where g[0,0] = 1");
        assertThat(statement.getLargeUpdateCount()).isOne();

        connection.setAutoCommit(false);
        statement.addBatch("delete from copies as c where c[0,0] > 99");
        statement.addBatch("update copies as c tiling regular [0:0,0:0]");
        statement.addBatch("delete from copies as c where c[0,0] > 1");
        statement.addBatch("drop collection copies");
        assertThat(statement.executeLargeBatch()).containsExactly(0, 3, 2, 0);
    }

    @Test
    void aFloatingGetterRefusesWhatDoesNotFit() throws SQLException {
        fails(SQLException.class, "22003", () -> first("select -1e39d").getFloat(1));
        fails(SQLException.class, "22003", () -> first("select 1e300d").getObject(1, Float.class));
        fails(SQLException.class, "22003", () -> first("select \"1e39\"").getFloat(1));
        fails(SQLException.class, "22003", () -> first("select \"1e309\"").getDouble(1));
        assertThat(first("select 3.4028235e38d").getFloat(1)).isEqualTo(Float.MAX_VALUE);
        assertThat(first("select 0.1d").getFloat(1)).isEqualTo(0.1f);
        assertThat(first("select (double) inf").getFloat(1)).isEqualTo(Float.POSITIVE_INFINITY);
        assertThat(first("select (double) nan").getFloat(1)).isNaN();
    }

    @Test
    void executeTellsRowsFromCounts() throws SQLException {
        assertThat(statement.execute(insert(1))).isFalse();
        assertThat(statement.getUpdateCount()).isOne();
        assertThat(statement.execute("select 1")).isTrue();
        assertThat(statement.getUpdateCount()).isEqualTo(-1);
        ResultSet rows = statement.getResultSet();
        assertThat(statement.getMoreResults()).isFalse();
        assertThat(rows.isClosed()).isTrue();
    }

    @Test
    void theWrongMethodIsRefusedAndWritesNothing() throws SQLException {
        fails(SQLException.class, "07005", () -> statement.executeQuery(insert(1)));
        fails(SQLException.class, "07003", () -> statement.executeUpdate("select 1"));
        assertThat(stored(connection)).isEmpty();
    }

    @Test
    void aBatchStopsAtItsFirstFailure() throws SQLException {
        for (String text : List.of(insert(1), "insert into nowhere values [1]", insert(3))) {
            statement.addBatch(text);
        }
        SQLException failure = catchThrowableOfType(BatchUpdateException.class, statement::executeBatch);
        assertThat(((BatchUpdateException) failure).getUpdateCounts()).containsExactly(1);
        assertThat(failure.getMessage()).contains("statement 2");
        assertThat(stored(connection)).containsExactly(1);
        assertThat(statement.executeBatch()).isEmpty();
    }

    @Test
    void rowsCanBeLimited() throws SQLException {
        for (int n = 0; n < 3; n++) {
            statement.execute(insert(n));
        }
        statement.setMaxRows(2);
        assertThat(column(statement.executeQuery("select g[0,0] from grids as g"), "VALUE"))
                .containsExactly(0f, 1f);
    }

    @Test
    void errorsHaveAClassAStateAndTheirNumber() {
        SQLException unknown = fails(SQLSyntaxErrorException.class, "42S02", () -> first("select g from grid as g"));
        assertThat(unknown.getErrorCode()).isEqualTo(ErrorCode.UNKNOWN_COLLECTION.number());
        assertThat(unknown.getMessage()).contains("line 1", "grids");
        fails(SQLSyntaxErrorException.class, "42000", () -> first("select from"));
        fails(SQLSyntaxErrorException.class, "42S01", () -> statement.execute("create collection grids GreySet"));
        fails(SQLDataException.class, "22012", () -> first("select mod(1, 0)"));
    }

    @Test
    void whatIsNotSupportedSaysSo() {
        fails(SQLFeatureNotSupportedException.class, "0A000", connection::setSavepoint);
        fails(
                SQLFeatureNotSupportedException.class,
                "0A000",
                () -> first("select 1").previous());
        fails(
                SQLFeatureNotSupportedException.class,
                "0A000",
                () -> connection.createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY));
    }

    @Test
    void aTimeOutStopsTheQueryAndKeepsTheStatement() throws SQLException {
        statement.setQueryTimeout(1);
        fails(SQLTimeoutException.class, "HYT00", () -> first(ENDLESS));
        statement.setQueryTimeout(0);
        assertThat(first("select 7").getInt(1)).isEqualTo(7);
    }

    @Test
    void anotherThreadCanCancel() throws Exception {
        Future<SQLException> query =
                CompletableFuture.supplyAsync(() -> fails(SQLException.class, "HY008", () -> first(ENDLESS)));
        // A cancel that comes before the query has nothing to stop.
        while (!query.isDone()) {
            Thread.sleep(50);
            statement.cancel();
        }
        assertThat(query.get().getErrorCode()).isEqualTo(ErrorCode.CANCELLED.number());
        assertThat(first("select 7").getInt(1)).isEqualTo(7);
    }

    @Test
    void closingAConnectionClosesWhatItMade() throws SQLException {
        ResultSet rows = first("select 1");
        connection.close();
        assertThat(List.of(rows.isClosed(), statement.isClosed(), !connection.isValid(0)))
                .containsOnly(true);
        fails(SQLNonTransientConnectionException.class, "08003", connection::createStatement);
        fails(SQLException.class, "HY010", rows::next);
    }
}
