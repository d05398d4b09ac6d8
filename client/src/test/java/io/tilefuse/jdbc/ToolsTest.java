package io.tilefuse.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlline.SqlLine;

/** The metadata, and the real tools that rely on it. */
class ToolsTest extends BothWays {
    @Test
    void collectionsAreTables() throws SQLException {
        statement.execute("create collection gr_ds GreySet");
        DatabaseMetaData about = connection.getMetaData();
        assertThat(column(about.getTables(null, null, "gr_d%", null), "TABLE_NAME"))
                .containsExactly("gr_ds", "grids");
        assertThat(column(about.getTables(null, "%", "gr\\_ds", new String[] {"TABLE"}), "TABLE_NAME"))
                .containsExactly("gr_ds");
        assertThat(column(about.getTables(null, null, null, new String[] {"VIEW"}), "TABLE_NAME"))
                .isEmpty();
        assertThat(column(about.getColumns(null, null, "grids", "%"), "TYPE_NAME"))
                .containsExactly("marray");
    }

    @Test
    void viewsAreViews() throws SQLException {
        statement.execute("create view gridded as select g + 1 from grids as g");
        DatabaseMetaData about = connection.getMetaData();
        assertThat(column(about.getTables(null, null, "grid%", null), "TABLE_TYPE"))
                .containsExactly("TABLE", "VIEW");
        assertThat(column(about.getTables(null, null, null, new String[] {"VIEW"}), "TABLE_NAME"))
                .containsExactly("gridded");
        assertThat(column(about.getColumns(null, null, "gridded", "%"), "COLUMN_NAME"))
                .containsExactly("gridded");
        assertThat(column(about.getTableTypes(), "TABLE_TYPE")).containsExactly("TABLE", "VIEW");
        statement.execute("drop view gridded");
    }

    @Test
    void everyQuestionAboutTheDatabaseHasAnAnswer() throws ReflectiveOperationException, SQLException {
        DatabaseMetaData about = connection.getMetaData();
        for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
            Object[] zeros = Stream.of(method.getParameterTypes())
                    .map(type -> java.lang.reflect.Array.get(java.lang.reflect.Array.newInstance(type, 1), 0))
                    .toArray();
            assertThat(method.invoke(about, zeros)).as(method.getName()).isNotNull();
        }
    }

    @Test
    void hikariReusesAConnectionAndResetsIt() throws SQLException {
        HikariConfig config = new HikariConfig();
        config.setDataSourceClassName(TilefuseDataSource.class.getName());
        config.addDataSourceProperty("url", url());
        config.setMaximumPoolSize(1);
        try (HikariDataSource pool = new HikariDataSource(config)) {
            Connection real;
            try (Connection borrowed = pool.getConnection()) {
                real = borrowed.unwrap(Connection.class);
                borrowed.setAutoCommit(false);
                borrowed.createStatement().execute(insert(1));
                fails(
                        SQLSyntaxErrorException.class,
                        "42000",
                        () -> borrowed.createStatement().execute("select from"));
            }
            try (Connection borrowed = pool.getConnection()) {
                assertThat(borrowed.unwrap(Connection.class)).isSameAs(real);
                borrowed.createStatement().execute(insert(2));
            }
        }
        assertThat(stored(connection)).containsExactly(2);
    }

    @Test
    void sqlLineRunsAScript(@TempDir Path folder) throws IOException, SQLException {
        Path script = Files.write(
                folder.resolve("script"),
                List.of(
                        "!autocommit off",
                        insert(1) + ";",
                        "!rollback",
                        insert(21) + ";",
                        "!commit",
                        "select g[0,0] * 2",
                        "from grids as g;",
                        "select g from grids as g;",
                        "!tables",
                        "!columns grids",
                        "!dbinfo"));
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        // Or it keeps its settings in the home folder.
        System.setProperty(SqlLine.SQLLINE_BASE_DIR, folder.toString());
        SqlLine sqlLine = new SqlLine();
        sqlLine.setOutputStream(output);
        sqlLine.setErrorStream(output);
        String[] arguments = {
            "-u",
            url(),
            "-n",
            "",
            "-p",
            "",
            "--outputformat=csv",
            "--historyfile=" + folder.resolve("history"),
            "--run=" + script
        };
        SqlLine.Status status = sqlLine.begin(arguments, InputStream.nullInputStream(), false);
        assertThat(output.toString(UTF_8))
                .contains("'42.0'", "'float [0:1,0:1]'", "'grids','TABLE'", "'marray'")
                .doesNotContain("Error");
        assertThat(status).isEqualTo(SqlLine.Status.OK);
        assertThat(stored(connection)).containsExactly(21);
    }
}
