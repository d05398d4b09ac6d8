package io.tilefuse.cli.connection;

import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.HomePaths;
import io.tilefuse.engine.Administration;
import io.tilefuse.storage.location.Location;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option {@code --db}, and its defaults. */
public final class DatabaseOption {
    @Option(
            names = "--db",
            paramLabel = "DB",
            description =
                    "The database: a folder or a jdbc:postgresql: URL, created on first use. Default: $TILEFUSE_DB, else ~/.tilefuse/db.")
    private @Nullable String given;

    public boolean isGiven() {
        return given != null;
    }

    public Location location() {
        String name = given != null ? given : System.getenv("TILEFUSE_DB");
        if (given != null && given.isEmpty()) {
            throw new Failure("--db is empty. Name a folder.");
        }
        if (name == null || name.isEmpty()) {
            return Location.of(HomePaths.home().resolve(".tilefuse").resolve("db"));
        }
        return parse(name);
    }

    public static Location parse(String name) {
        try {
            return Location.parse(name);
        } catch (IllegalArgumentException mistake) {
            throw new Failure(String.valueOf(mistake.getMessage()));
        }
    }

    /** For commands to which a new, empty database would only hide a misspelt name. */
    public Location existing() {
        Location location = location();
        if (!Administration.exists(location)) {
            throw new Failure("there is no database in " + location + ". Name it with --db.");
        }
        return location;
    }
}
