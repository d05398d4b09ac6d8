package io.tilefuse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.Cells;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Types;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ResultTest extends BothWays {
    @Test
    void scalarsHaveTheUsualClasses() throws SQLException {
        Map<String, Object> values = Map.of(
                "1 < 2",
                true,
                "200c",
                200,
                "(ushort) 65535",
                65_535,
                "4000000000ul",
                4_000_000_000L,
                "1.5f",
                1.5f,
                "1d / 3",
                1d / 3,
                "sdom(marray x in [2:5] values 0)",
                "[2:5]");
        for (Map.Entry<String, Object> value : values.entrySet()) {
            ResultSet rows = first("select " + value.getKey());
            assertThat(rows.getObject(1)).isEqualTo(value.getValue());
            assertThat(rows.getMetaData().getColumnClassName(1))
                    .isEqualTo(value.getValue().getClass().getName());
        }
        assertThat(first("select {1c, 2.5f}").getObject(1, Struct.class).getAttributes())
                .containsExactly(1, 2.5f);
        assertThat(first("select complex(1.5d, 2d)").getObject(1, Struct.class).getAttributes())
                .containsExactly(1.5, 2.0);
    }

    @Test
    void aNumberThatDoesNotFitIsRefused() throws SQLException {
        ResultSet rows = first("select 300.75d");
        assertThat(rows.getShort(1)).isEqualTo((short) 300);
        fails(SQLDataException.class, "22003", () -> rows.getByte(1));
        fails(SQLDataException.class, "22018", () -> rows.getArray(1));
        fails(SQLException.class, "07009", () -> rows.getInt(2));
    }

    @Test
    void whatIsMissingIsNullOrMarked() throws SQLException {
        String holed = "(marray x in [0:2] values case when x[0] = 1 then null else 2.5f end)";
        ResultSet rows = first("select " + holed + "[1]");
        assertThat(rows.getObject(1)).isNull();
        assertThat(rows.getDouble(1)).isZero();
        assertThat(rows.wasNull()).isTrue();
        CellArray array = first("select " + holed).getObject(1, CellArray.class);
        assertThat(array.nodata()).contains("nan");
        assertThat(array.cells().toDoubles()).containsExactly(2.5, Double.NaN, 2.5);
    }

    @Test
    void anArrayHasADomainATypeAndCells() throws SQLException {
        ResultSet rows = first("select marray x in [-1:0,5:7] values (char) (200 + 10 * x[0] + x[1])");
        assertThat(rows.getMetaData().getColumnType(1)).isEqualTo(Types.ARRAY);
        CellArray array = (CellArray) rows.getArray(1);
        rows.close();
        assertThat(array).hasToString("char [-1:0,5:7]");
        assertThat(array.origin()).containsExactly(-1, 5);
        assertThat(array.extents()).containsExactly(2, 3);
        assertThat(array.cells().get(0, 6)).isEqualTo(206);
        assertThat((short[]) array.getArray()).containsExactly(195, 196, 197, 205, 206, 207);
    }

    @Test
    void anArrayComesAsTheJavaArrayOfItsType() throws SQLException {
        ResultSet rows = first("select <[0:1] 1.5f, 2f>");
        assertThat(rows.getObject(1, float[].class)).containsExactly(1.5f, 2f);
        fails(SQLDataException.class, "22018", () -> rows.getObject(1, int[].class));
    }

    @Test
    void bandsAreInterleaved() throws SQLException {
        CellArray array =
                first("select marray x in [0:1] values {(char) x[0], 0.5f}").getObject(1, CellArray.class);
        assertThat(array.cells().buffer().remaining()).isEqualTo(10);
        assertThat(((Struct[]) array.getArray())[1]).hasToString("{ 1, 0.5 }");
    }

    @Test
    void aLargeArrayStreamsInAndOutOnce() throws SQLException, IOException {
        byte[] cells = new byte[3 << 20];
        new Random(1).nextBytes(cells);
        statement.execute("create collection noise GreySet");
        PreparedStatement insert = connection.prepareStatement("insert into noise values ?");
        insert.setArray(1, CellArray.of("[0:3071,0:1023]", "char", new ByteArrayInputStream(cells)));
        insert.executeUpdate();
        ResultSet rows = first("select n from noise as n");
        assertThat(Arrays.mismatch(rows.getBinaryStream(1).readAllBytes(), cells))
                .isEqualTo(-1);
        fails(SQLException.class, "24000", () -> rows.getBinaryStream(1));
    }

    @Test
    void aStreamEndsWithItsRow() throws SQLException, IOException {
        statement.execute(insert(1));
        statement.execute(insert(2));
        ResultSet rows = first("select marray x in [0:999999] values g[0,0] from grids as g");
        InputStream left = rows.getBinaryStream(1);
        assertThat(left.readNBytes(4)).hasSize(4);
        assertThat(onFirst(rows).getObject(1, Cells.class).toDoubles()[999_999]).isEqualTo(2);
        assertThatThrownBy(left::read).isInstanceOf(IOException.class);
    }

    @Test
    void aResultThatFailsLateNeverLooksWhole() throws SQLException {
        InputStream cells = first("select marray x in [0:29999999] values (char) mod(7, 29999999 - x[0])")
                .getBinaryStream(1);
        assertThatThrownBy(() -> cells.transferTo(OutputStream.nullOutputStream()))
                .isInstanceOf(IOException.class)
                .hasCauseInstanceOf(SQLException.class);
    }

    @Test
    void encodedTextIsAString() throws SQLException {
        Reader text =
                first("select encode(marray x in [1:3] values x[0], \"csv\")").getCharacterStream(1);
        assertThat(new BufferedReader(text).lines()).containsExactly("1,2,3");
        ResultSet rows = first("select encode(marray x in [1:3] values x[0], \"json\")");
        assertThat(rows.getMetaData().getColumnTypeName(1)).isEqualTo("application/json");
        assertThat(rows.getString(1)).isEqualToIgnoringWhitespace("[1,2,3]");
    }

    @Test
    void cancellingStopsAStream() throws SQLException, IOException {
        InputStream cells = first("select marray x in [0:99999,0:999999] values (char) x[1]")
                .getBinaryStream(1);
        assertThat(cells.read()).isZero();
        statement.cancel();
        assertThatThrownBy(() -> cells.transferTo(OutputStream.nullOutputStream()))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("cancelled");
    }

    @Test
    void anArrayTooLargeForBytesCanStillBeStreamed() throws SQLException, IOException {
        ResultSet rows = first("select marray x in [0:99999,0:99999] values 7c");
        fails(SQLException.class, "54000", () -> rows.getBytes(1));
        assertThat(rows.getBinaryStream(1).read()).isEqualTo(7);
    }
}
