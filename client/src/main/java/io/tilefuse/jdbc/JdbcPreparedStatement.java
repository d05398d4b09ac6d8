package io.tilefuse.jdbc;

import io.tilefuse.api.Argument;
import io.tilefuse.api.Request;
import io.tilefuse.jdbc.plumbing.Facade;
import io.tilefuse.jdbc.plumbing.SqlErrors;
import java.io.InputStream;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Date;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link PreparedStatement}. Its values travel beside its text, and the database's kernel cache does the preparing. */
final class JdbcPreparedStatement extends JdbcStatement {
    private final Placeholders placeholders;
    private final Map<Integer, Argument> arguments = new HashMap<>();

    JdbcPreparedStatement(JdbcConnection connection, Placeholders placeholders) {
        super(connection, PreparedStatement.class);
        this.placeholders = placeholders;
    }

    @Override
    Request request(String text) throws SQLException {
        throw SqlErrors.misuse("a prepared statement has its text already");
    }

    private Request request() throws SQLException {
        List<Argument> all = new ArrayList<>();
        for (int number = 1; number <= placeholders.count(); number++) {
            Argument argument = arguments.get(number);
            if (argument == null) {
                throw SqlErrors.error("07001", "parameter " + number + " has no value");
            }
            all.add(argument);
        }
        return Request.of(placeholders.text()).withArguments(all);
    }

    public ResultSet executeQuery() throws SQLException {
        return query(request());
    }

    public boolean execute() throws SQLException {
        return any(request());
    }

    public int executeUpdate() throws SQLException {
        return update(request());
    }

    public long executeLargeUpdate() throws SQLException {
        return executeUpdate();
    }

    public void addBatch() throws SQLException {
        batch.add(request());
    }

    /** A result's type depends on the values, so it is known only once the statement has run. */
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        ResultSet rows = getResultSet();
        return rows == null ? null : rows.getMetaData();
    }

    public ParameterMetaData getParameterMetaData() {
        return Facade.of(ParameterMetaData.class, new Parameters(placeholders.count()));
    }

    private static final class Parameters {
        private final int count;

        Parameters(int count) {
            this.count = count;
        }

        @SuppressWarnings({"UnusedMethod", "EffectivelyPrivate"}) // The facade calls it.
        public int getParameterCount() {
            return count;
        }
    }

    public void clearParameters() {
        arguments.clear();
    }

    public void setObject(int number, @Nullable Object value) throws SQLException {
        if (number < 1 || number > placeholders.count()) {
            throw SqlErrors.error(
                    "07009", "there is no parameter " + number + ": the statement has " + placeholders.count());
        }
        arguments.put(number, JdbcArguments.of(value));
    }

    public void setObject(int number, @Nullable Object value, int sqlType) throws SQLException {
        setObject(number, GetterConversions.to(SqlType.javaClass(sqlType), value));
    }

    public void setNull(int number, int sqlType) throws SQLException {
        setObject(number, null);
    }

    public void setBoolean(int number, boolean value) throws SQLException {
        setObject(number, value);
    }

    public void setByte(int number, byte value) throws SQLException {
        setObject(number, value);
    }

    public void setShort(int number, short value) throws SQLException {
        setObject(number, value);
    }

    public void setInt(int number, int value) throws SQLException {
        setObject(number, value);
    }

    public void setLong(int number, long value) throws SQLException {
        setObject(number, value);
    }

    public void setFloat(int number, float value) throws SQLException {
        setObject(number, value);
    }

    public void setDouble(int number, double value) throws SQLException {
        setObject(number, value);
    }

    public void setBigDecimal(int number, BigDecimal value) throws SQLException {
        setObject(number, value);
    }

    public void setString(int number, String value) throws SQLException {
        setObject(number, value);
    }

    public void setDate(int number, Date value) throws SQLException {
        setObject(number, value);
    }

    public void setTimestamp(int number, Timestamp value) throws SQLException {
        setObject(number, value);
    }

    public void setArray(int number, Array value) throws SQLException {
        setObject(number, value);
    }

    public void setBytes(int number, byte[] file) throws SQLException {
        setObject(number, file);
    }

    public void setBlob(int number, Blob file) throws SQLException {
        setObject(number, file);
    }

    public void setBlob(int number, InputStream file) throws SQLException {
        setObject(number, file);
    }

    public void setBlob(int number, InputStream file, long length) throws SQLException {
        setBinaryStream(number, file, length);
    }

    public void setBinaryStream(int number, InputStream file) throws SQLException {
        setObject(number, file);
    }

    public void setBinaryStream(int number, InputStream file, int length) throws SQLException {
        setBinaryStream(number, file, (long) length);
    }

    public void setBinaryStream(int number, InputStream file, long length) throws SQLException {
        setObject(number, new CountedStream(file, SqlErrors.notNegative(length, "a length")));
    }
}
