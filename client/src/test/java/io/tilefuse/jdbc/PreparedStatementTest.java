package io.tilefuse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.Cells;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLSyntaxErrorException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PreparedStatementTest extends BothWays {
    private ResultSet first(String query, Object... values) throws SQLException {
        PreparedStatement prepared = connection.prepareStatement(query);
        for (int n = 0; n < values.length; n++) {
            prepared.setObject(n + 1, values[n]);
        }
        return onFirst(prepared.executeQuery());
    }

    @Test
    void parametersAreMarkedOrNumbered() throws SQLException {
        assertThat(first("select ? - ? -- why?", 10, 3).getInt(1)).isEqualTo(7);
        assertThat(first("select $2 * $2 - $1", 10, 3).getInt(1)).isEqualTo(-1);
        assertThat(connection.nativeSQL("select \"\\\"?\" = ?")).isEqualTo("select \"\\\"?\" = $1");
        fails(SQLSyntaxErrorException.class, "42000", () -> connection.prepareStatement("select ? + $1"));
    }

    @Test
    void valuesComeBackExactly() throws SQLException {
        for (Object value : List.of(
                true,
                Integer.MIN_VALUE,
                Long.MAX_VALUE,
                0.1f,
                Math.nextUp(0.3),
                -0.0,
                Double.NaN,
                Double.NEGATIVE_INFINITY,
                new BigDecimal("18446744073709551615"))) {
            assertThat(first("select ?", value).getObject(1)).isEqualTo(value);
        }
    }

    @Test
    void aTimeIsAStringInIso8601() throws SQLException {
        assertThat(first("select ?", java.sql.Date.valueOf("2020-02-29")).getString(1))
                .isEqualTo("2020-02-29");
        assertThat(first("select ?", OffsetDateTime.parse("2020-02-29T01:00+02:00"))
                        .getString(1))
                .isEqualTo("2020-02-28T23:00:00Z");
        assertThat(first("select ?", ZonedDateTime.parse("2020-02-29T01:00+01:00[Europe/Paris]"))
                        .getString(1))
                .isEqualTo("2020-02-29T00:00:00Z");
        assertThat(first("select ?", LocalDateTime.parse("2020-02-29T01:00")).getString(1))
                .isEqualTo("2020-02-29T01:00:00");
    }

    @Test
    void aStringIsNeverQueryText() throws SQLException {
        String text = "é\" from grids; drop collection grids -- \\ $1 ?\r\n";
        assertThat(first("select ?", text).getString(1)).isEqualTo(text);
        assertThat(stored(connection)).isEmpty();
    }

    @Test
    void aNewValueCompilesNothing() throws SQLException {
        statement.execute(insert(4));
        try (java.sql.Connection compiling = DriverManager.getConnection(url() + "?engine=bytecode");
                PreparedStatement explain = compiling.prepareStatement(
                        "explain analyze select count_cells(sqrt(g) * ? > g) from grids as g")) {
            List<String> reports = new ArrayList<>();
            for (float factor : new float[] {2.5f, 3.75f}) {
                explain.setFloat(1, factor);
                reports.add(onFirst(explain.executeQuery()).getString(1));
            }
            assertThat(reports.get(0)).containsPattern("kernels: [1-9]\\d* \\(cache hits: 0\\)");
            assertThat(reports.get(1)).containsPattern("(?s)\\ntotal\\n.*kernels: ([1-9]\\d*) \\(cache hits: \\1\\)");
        }
    }

    @Test
    void aBatchKeepsEachRowsValuesAndKey() throws SQLException {
        PreparedStatement insert = connection.prepareStatement("insert into grids values ? * ?");
        float[] cells = new float[1];
        for (int n = 1; n <= 3; n++) {
            cells[0] = n;
            insert.setArray(1, CellArray.of(Cells.of("[0:0,0:0]", cells)));
            insert.setFloat(2, 10);
            insert.addBatch();
        }
        assertThat(insert.executeBatch()).containsExactly(1, 1, 1);
        assertThat(column(insert.getGeneratedKeys(), "oid")).hasSize(3).doesNotHaveDuplicates();
        assertThat(stored(connection)).containsExactly(10, 20, 30);
    }

    @Test
    void aFileGoesOutAndIn() throws SQLException {
        byte[] png = first("select encode(marray x in [0:3,0:2] values (char) (x[0] + x[1]), \"png\")")
                .getBytes(1);
        assertThat(first("select add_cells(decode(?))", (Object) png).getInt(1)).isEqualTo(30);
        assertThat(first("select add_cells(decode(?))", new ByteArrayInputStream(png))
                        .getInt(1))
                .isEqualTo(30);
    }

    @Test
    void aStreamThatIsTooShortStoresNothing() throws SQLException {
        PreparedStatement insert = connection.prepareStatement("insert into grids values ?");
        insert.setArray(1, CellArray.of("[0:1,0:1]", "float", new ByteArrayInputStream(new byte[15])));
        fails(SQLDataException.class, "22000", insert::executeUpdate);
        assertThat(stored(connection)).isEmpty();
    }

    @Test
    void aStreamThatFailsStoresNothingAndSaysWhy() throws SQLException {
        PreparedStatement insert = connection.prepareStatement("insert into grids values decode(?)");
        insert.setBinaryStream(1, new ByteArrayInputStream(new byte[10]), 12);
        assertThatThrownBy(insert::executeUpdate)
                .isInstanceOf(SQLException.class)
                .hasMessageContaining("2 bytes before");
        assertThat(stored(connection)).isEmpty();
    }

    @Test
    void mistakesWithParametersAreNamed() throws SQLException {
        PreparedStatement sum = connection.prepareStatement("select ? + ?");
        assertThat(sum.getParameterMetaData().getParameterCount()).isEqualTo(2);
        sum.setInt(1, 1);
        fails(SQLException.class, "07001", sum::executeQuery);
        fails(SQLException.class, "07009", () -> sum.setInt(3, 1));
        fails(SQLFeatureNotSupportedException.class, "0A000", () -> sum.setObject(2, new float[4]));
    }

    @Test
    void aBlobThatCameOutCanGoIn() throws SQLException {
        Blob picture = first("select encode(marray x in [0:1,0:1] values 7c, ?)", "png")
                .getBlob(1);
        assertThat(first("select add_cells(decode(?))", picture).getInt(1)).isEqualTo(28);
    }

    @Test
    void aDecimalPastTheWholeTypesIsADouble() throws SQLException {
        assertThat(first("select ?", new BigDecimal("-1E+19")).getObject(1)).isEqualTo(-1e19);
        assertThat(first("select ?", new BigDecimal("2E+19")).getObject(1)).isEqualTo(2e19);
        assertThat(first("select ?", new BigDecimal("1E+19")).getString(1)).isEqualTo("10000000000000000000");
    }
}
