package io.tilefuse.storage.location;

import io.tilefuse.api.support.Internal;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Where a database is: in a folder, or in PostgreSQL. Its {@link #toString} shows no password. */
@Internal
public final class Location implements Serializable {
    private static final long serialVersionUID = 1;

    /** Also the URLs of other drivers and of libpq, which must not become folders. */
    private static final Pattern MEANT_AS_URL =
            Pattern.compile("\\s*(jdbc|postgres|postgresql):", Pattern.CASE_INSENSITIVE);

    private final String text;
    private final String name;
    private final boolean isUrl;

    private Location(String text, String name, boolean isUrl) {
        this.text = text;
        this.name = name;
        this.isUrl = isUrl;
    }

    public static Location of(Path folder) {
        return new Location(folder.toString(), folder.toString(), false);
    }

    /**
     * A {@code jdbc:postgresql:} URL, or the path of a folder.
     *
     * @throws IllegalArgumentException if it is neither
     */
    public static Location parse(String text) {
        return MEANT_AS_URL.matcher(text).lookingAt()
                ? new Location(text, new PostgresUrl(text).toString(), true)
                : of(Path.of(text));
    }

    public Optional<Path> folder() {
        return isUrl ? Optional.empty() : Optional.of(Path.of(text));
    }

    /** The whole URL, with its password. */
    public Optional<String> url() {
        return isUrl ? Optional.of(text) : Optional.empty();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Location that && isUrl == that.isUrl && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
