package io.tilefuse.cli;

import io.tilefuse.cli.shell.HomePaths;
import io.tilefuse.engine.Database;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option {@code --db}, and its defaults. */
final class DatabaseOption {
    @Option(
            names = "--db",
            paramLabel = "FOLDER",
            description = "The database, created on first use. Default: $TILEFUSE_DB, else ~/.tilefuse/db.")
    private @Nullable String given;

    boolean isGiven() {
        return given != null;
    }

    Path folder() {
        String name = given != null ? given : System.getenv("TILEFUSE_DB");
        if (given != null && given.isEmpty()) {
            throw new Failure("--db is empty. Name a folder.");
        }
        if (name == null || name.isEmpty()) {
            return HomePaths.home().resolve(".tilefuse").resolve("db");
        }
        if (name.startsWith("jdbc:")) {
            throw new Failure("a database must be a folder: JDBC URLs are not supported yet");
        }
        return Path.of(name);
    }

    /** For commands to which a new, empty database would only hide a misspelt name. */
    Path existingFolder() {
        Path folder = folder();
        if (!Database.exists(folder)) {
            throw new Failure("there is no database in " + folder + ". Name its folder with --db.");
        }
        return folder;
    }
}
