package io.tilefuse.jdbc;

import io.tilefuse.api.support.PublicApi;
import io.tilefuse.jdbc.plumbing.Facade;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Objects;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Makes connections to one URL. It does not pool them: give it to a pool for that. */
@PublicApi
public final class TilefuseDataSource implements DataSource {
    private final Properties options = new Properties();
    private String url = "";
    private int loginSeconds;
    private @Nullable PrintWriter logWriter;

    public String getUrl() {
        return url;
    }

    public void setUrl(String url) {
        this.url = url;
    }

    public void setUser(String user) {
        options.setProperty(Address.Option.USER.key, user);
    }

    public void setPassword(String password) {
        options.setProperty(Address.Option.PASSWORD.key, password);
    }

    @Override
    public Connection getConnection() throws SQLException {
        return TilefuseDriver.connect(url, options, loginSeconds);
    }

    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        Properties given = new Properties();
        given.setProperty(Address.Option.USER.key, Objects.requireNonNullElse(user, ""));
        given.setProperty(Address.Option.PASSWORD.key, Objects.requireNonNullElse(password, ""));
        return TilefuseDriver.connect(url, given, loginSeconds);
    }

    @Override
    public int getLoginTimeout() {
        return loginSeconds;
    }

    @Override
    public void setLoginTimeout(int seconds) {
        loginSeconds = seconds;
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter writer) {
        logWriter = writer;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        return new TilefuseDriver().getParentLogger();
    }

    @Override
    public <T> T unwrap(Class<T> wanted) throws SQLException {
        return Facade.unwrap(this, wanted);
    }

    @Override
    public boolean isWrapperFor(Class<?> wanted) {
        return wanted.isInstance(this);
    }
}
