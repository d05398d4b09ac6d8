package io.tilefuse.jdbc;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The getters of a {@link ResultSet}, each by a column's number and by its label. */
abstract class Getters {
    public abstract <T> @Nullable T getObject(int column, Class<T> type) throws SQLException;

    public abstract int findColumn(String label) throws SQLException;

    private <T> T primitive(int column, Class<T> type, T forNull) throws SQLException {
        return Objects.requireNonNullElse(getObject(column, type), forNull);
    }

    public <T> @Nullable T getObject(String label, Class<T> type) throws SQLException {
        return getObject(findColumn(label), type);
    }

    public @Nullable Object getObject(int column) throws SQLException {
        return getObject(column, Object.class);
    }

    public @Nullable Object getObject(String label) throws SQLException {
        return getObject(findColumn(label));
    }

    public @Nullable String getString(int column) throws SQLException {
        return getObject(column, String.class);
    }

    public @Nullable String getString(String label) throws SQLException {
        return getString(findColumn(label));
    }

    public boolean getBoolean(int column) throws SQLException {
        return primitive(column, Boolean.class, false);
    }

    public boolean getBoolean(String label) throws SQLException {
        return getBoolean(findColumn(label));
    }

    public byte getByte(int column) throws SQLException {
        return primitive(column, Byte.class, (byte) 0);
    }

    public byte getByte(String label) throws SQLException {
        return getByte(findColumn(label));
    }

    public short getShort(int column) throws SQLException {
        return primitive(column, Short.class, (short) 0);
    }

    public short getShort(String label) throws SQLException {
        return getShort(findColumn(label));
    }

    public int getInt(int column) throws SQLException {
        return primitive(column, Integer.class, 0);
    }

    public int getInt(String label) throws SQLException {
        return getInt(findColumn(label));
    }

    public long getLong(int column) throws SQLException {
        return primitive(column, Long.class, 0L);
    }

    public long getLong(String label) throws SQLException {
        return getLong(findColumn(label));
    }

    public float getFloat(int column) throws SQLException {
        return primitive(column, Float.class, 0f);
    }

    public float getFloat(String label) throws SQLException {
        return getFloat(findColumn(label));
    }

    public double getDouble(int column) throws SQLException {
        return primitive(column, Double.class, 0d);
    }

    public double getDouble(String label) throws SQLException {
        return getDouble(findColumn(label));
    }

    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        return getObject(column, BigDecimal.class);
    }

    public @Nullable BigDecimal getBigDecimal(String label) throws SQLException {
        return getBigDecimal(findColumn(label));
    }

    public @Nullable Array getArray(int column) throws SQLException {
        return getObject(column, Array.class);
    }

    public @Nullable Array getArray(String label) throws SQLException {
        return getArray(findColumn(label));
    }

    public byte @Nullable [] getBytes(int column) throws SQLException {
        return getObject(column, byte[].class);
    }

    public byte @Nullable [] getBytes(String label) throws SQLException {
        return getBytes(findColumn(label));
    }

    public @Nullable InputStream getBinaryStream(int column) throws SQLException {
        return getObject(column, InputStream.class);
    }

    public @Nullable InputStream getBinaryStream(String label) throws SQLException {
        return getBinaryStream(findColumn(label));
    }

    public @Nullable Reader getCharacterStream(int column) throws SQLException {
        return getObject(column, Reader.class);
    }

    public @Nullable Reader getCharacterStream(String label) throws SQLException {
        return getCharacterStream(findColumn(label));
    }

    public @Nullable Blob getBlob(int column) throws SQLException {
        return getObject(column, Blob.class);
    }

    public @Nullable Blob getBlob(String label) throws SQLException {
        return getBlob(findColumn(label));
    }
}
