package io.tilefuse.jdbc;

import io.tilefuse.api.ServerException;
import io.tilefuse.api.support.PublicApi;
import io.tilefuse.jdbc.plumbing.SqlErrors;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Objects;
import java.util.Properties;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Connects to {@code jdbc:tilefuse://host:port} and {@code jdbc:tilefuse:folder}. It registers itself. */
@PublicApi
public final class TilefuseDriver implements Driver {
    static final String VERSION = Objects.requireNonNullElse(
            TilefuseDriver.class.getPackage().getImplementationVersion(), "0.0 (development)");

    static {
        try {
            DriverManager.registerDriver(new TilefuseDriver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties given) throws SQLException {
        return acceptsURL(url)
                ? connect(url, Objects.requireNonNullElseGet(given, Properties::new), DriverManager.getLoginTimeout())
                : null;
    }

    static Connection connect(String url, Properties given, int loginSeconds) throws SQLException {
        try {
            Address address = Address.of(url, given);
            return new JdbcConnection(address, DatabaseLink.to(address, loginSeconds)).face;
        } catch (ServerException e) {
            throw e.status() == ServerException.NO_ANSWER ? notConnected(e) : SqlErrors.of(e);
        } catch (RuntimeException e) {
            throw notConnected(e);
        }
    }

    private static SQLException notConnected(RuntimeException cause) {
        return SqlErrors.error("08001", String.valueOf(cause.getMessage()), 0, cause);
    }

    @Override
    public boolean acceptsURL(@Nullable String url) {
        return url != null && url.startsWith(Address.PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties given) {
        return Stream.of(Address.Option.values())
                .map(option -> {
                    DriverPropertyInfo info =
                            new DriverPropertyInfo(option.key, given == null ? null : given.getProperty(option.key));
                    info.description = option.meaning;
                    return info;
                })
                .toArray(DriverPropertyInfo[]::new);
    }

    /** The first number of a version such as {@code 1.2.0} has the place 0. */
    static int number(String version, int place) {
        return Pattern.compile("\\d+")
                .matcher(version)
                .results()
                .skip(place)
                .findFirst()
                .map(digits -> Integer.parseInt(digits.group()))
                .orElse(0);
    }

    @Override
    public int getMajorVersion() {
        return number(VERSION, 0);
    }

    @Override
    public int getMinorVersion() {
        return number(VERSION, 1);
    }

    /** The language is rasql, not SQL. */
    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw (SQLFeatureNotSupportedException) SqlErrors.unsupported("logging");
    }
}
