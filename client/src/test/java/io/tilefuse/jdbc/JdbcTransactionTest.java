package io.tilefuse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTransactionRollbackException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

@MethodSource("inPostgres")
class JdbcTransactionTest extends BothWays {
    private static final String POSTGRES = System.getProperty("tilefuse.postgres");
    private static final String SCHEMA = "jdbc" + System.nanoTime();

    /** A third way, if that property has a URL. */
    static Stream<String> inPostgres() {
        return Stream.ofNullable(POSTGRES).map(url -> "postgres");
    }

    @Override
    String url() {
        return way.equals("postgres")
                ? "jdbc:tilefuse:" + POSTGRES + "&engine=interpreter&currentSchema=" + SCHEMA
                : super.url();
    }

    @Test
    void othersSeeOnlyWhatIsCommitted() throws SQLException {
        try (Connection other = DriverManager.getConnection(url())) {
            connection.setAutoCommit(false);
            statement.execute(insert(1));
            connection.rollback();
            statement.execute(insert(2));
            assertThat(stored(connection)).containsExactly(2);
            assertThat(stored(other)).isEmpty();
            connection.commit();
            statement.execute(insert(3));
            connection.setAutoCommit(true);
            connection.setAutoCommit(false);
            statement.execute(insert(4));
            connection.close();
            assertThat(stored(other)).containsExactly(2, 3);
        }
    }

    @Test
    void aFailedStatementKeepsTheTransaction() throws SQLException {
        connection.setAutoCommit(false);
        statement.execute(insert(1));
        fails(SQLSyntaxErrorException.class, "42000", () -> statement.execute("insert into"));
        statement.execute(insert(2));
        assertThat(stored(connection)).containsExactly(1, 2);
        connection.rollback();
        assertThat(stored(connection)).isEmpty();
    }

    @Test
    void theLoserOfAConflictCanTryAgain() throws SQLException {
        String increment = "update grids as g set g assign g + 1f";
        statement.execute(insert(0));
        connection.setAutoCommit(false);
        statement.execute(increment);
        try (Connection other = DriverManager.getConnection(url())) {
            other.createStatement().execute(increment);
        }
        fails(SQLTransactionRollbackException.class, "40001", connection::commit);
        statement.execute(increment);
        connection.commit();
        assertThat(stored(connection)).containsExactly(2);
    }

    @Test
    void aStatementCanRunWhileALargeResultIsRead() throws SQLException, IOException {
        connection.setAutoCommit(false);
        InputStream cells =
                first("select marray x in [0:19999999] values (char) x[0]").getBinaryStream(1);
        assertThat(cells.read()).isZero();
        connection.createStatement().execute(insert(1));
        assertThat(cells.transferTo(OutputStream.nullOutputStream())).isEqualTo(19_999_999);
        connection.commit();
        assertThat(stored(connection)).containsExactly(1);
    }

    @Test
    void aReadOnlyConnectionCannotWrite() throws SQLException {
        connection.setReadOnly(true);
        fails(SQLException.class, "25006", () -> statement.execute(insert(1)));
        assertThat(stored(connection)).isEmpty();
    }

    @Test
    void whatExecuteQueryRefusesHasNotHappened() throws SQLException {
        fails(SQLException.class, "07005", () -> statement.executeQuery("begin"));
        statement.execute(insert(1));
        connection.setAutoCommit(false);
        statement.execute(insert(2));
        fails(SQLException.class, "07005", () -> statement.executeQuery("-- done\nCOMMIT"));
        connection.rollback();
        assertThat(stored(connection)).containsExactly(1);
    }
}
