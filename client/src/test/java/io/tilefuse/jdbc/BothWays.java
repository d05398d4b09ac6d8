package io.tilefuse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tilefuse.server.ServerSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs each test of a subclass embedded and through a server, on a database whose one collection, {@code grids}, is empty. */
@ParameterizedClass
@ValueSource(strings = {"embedded", "remote"})
@SuppressWarnings("NullAway.Init") // JUnit sets the fields.
abstract class BothWays {
    /** Takes hours, and no memory. */
    static final String ENDLESS = "select add_cells(marray x in [0:999999,0:999999] values sin(x[0] + x[1] * 0.5))";

    private static LoopbackServer served;
    private static String embeddedUrl;
    private static Connection keepsFolderOpen;

    @Parameter
    String way;

    Connection connection;
    Statement statement;

    @BeforeAll
    static void openDatabases(@TempDir Path folder) throws IOException, SQLException {
        served = LoopbackServer.in(folder.resolve("served"), ServerSettings.defaults());
        embeddedUrl = "jdbc:tilefuse:" + folder.resolve("embedded");
        keepsFolderOpen = DriverManager.getConnection(embeddedUrl);
    }

    @AfterAll
    static void closeDatabases() throws SQLException {
        served.close();
        keepsFolderOpen.close();
    }

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection(url());
        statement = connection.createStatement();
        statement.execute("create collection grids FloatSet");
    }

    @AfterEach
    void dropCollections() throws SQLException {
        connection.close();
        try (Connection other = DriverManager.getConnection(url())) {
            for (Object name : column(other.getMetaData().getTables(null, null, null, null), "TABLE_NAME")) {
                other.createStatement().execute("drop collection " + name);
            }
        }
    }

    String url() {
        return way.equals("remote") ? served.url() : embeddedUrl;
    }

    /** Inserts a 2 × 2 array whose cells all have this value. */
    static String insert(int value) {
        return "insert into grids values marray x in [0:1,0:1] values " + value + "f";
    }

    /** The value of each array in {@code grids}, as a connection sees them. */
    static List<Object> stored(Connection through) throws SQLException {
        try (Statement reader = through.createStatement()) {
            return column(reader.executeQuery("select (long) g[0,0] from grids as g"), "value");
        }
    }

    static List<Object> column(ResultSet rows, String label) throws SQLException {
        List<Object> values = new ArrayList<>();
        try (rows) {
            while (rows.next()) {
                values.add(rows.getObject(label));
            }
        }
        return values;
    }

    static ResultSet onFirst(ResultSet rows) throws SQLException {
        assertThat(rows.next()).isTrue();
        return rows;
    }

    ResultSet first(String query) throws SQLException {
        return onFirst(statement.executeQuery(query));
    }

    static SQLException fails(Class<? extends SQLException> type, String state, ThrowingCallable call) {
        SQLException failure = catchThrowableOfType(type, call);
        assertThat((Throwable) failure).isNotNull();
        assertThat(failure.getSQLState()).as(failure.getMessage()).isEqualTo(state);
        return failure;
    }
}
