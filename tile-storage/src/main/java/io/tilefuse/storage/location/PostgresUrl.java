package io.tilefuse.storage.location;

import java.util.Locale;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.Driver;

/** A JDBC URL of PostgreSQL, and the schema in its database that is ours. No message shows more of it than its name. */
public final class PostgresUrl {
    private static final String DEFAULT_SCHEMA = "tilefuse";
    private static final String SERVER = "(\\[[\\w:.%]+]|[\\w.-]+)(:\\d{1,5})?";

    /** The driver would log a URL of another shape, with its password. */
    private static final Pattern SHAPE = Pattern.compile(
            "(?<place>jdbc:postgresql:(//" + SERVER + "(," + SERVER + ")*/)?[^/?@&;=:\\s]*)(\\?.*)?", Pattern.DOTALL);

    private final String url;
    private final String name;
    private final String host;
    private final String schema;

    /** @throws IllegalArgumentException with a message fit for users */
    public PostgresUrl(String url) {
        Matcher parts = SHAPE.matcher(url);
        Properties properties = parts.matches() ? Driver.parseURL(url, null) : null;
        if (properties == null) {
            throw new IllegalArgumentException(
                    "write a database's URL as"
                            + " jdbc:postgresql://HOST:PORT/DATABASE?user=NAME&password=PASSWORD, with URL escapes in the values");
        }
        this.url = url;
        host = properties.getProperty("PGHOST").split(",", -1)[0];
        schema = properties.getProperty("currentSchema", DEFAULT_SCHEMA).toLowerCase(Locale.ROOT);
        if (!schema.matches("[a-z_]\\w{0,62}")) {
            throw new IllegalArgumentException(
                    "currentSchema must be one name of up to 63 ASCII letters, digits and underscores");
        }
        name = parts.group("place") + (schema.equals(DEFAULT_SCHEMA) ? "" : "?currentSchema=" + schema);
    }

    public String host() {
        return host;
    }

    public String schema() {
        return schema;
    }

    /** The URL as it was given, password and all. Only the driver may see it. */
    public String forDriver() {
        return url;
    }

    /** The URL without its user, its password and its other options. */
    @Override
    public String toString() {
        return name;
    }
}
