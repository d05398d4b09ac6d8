package io.tilefuse.cli.admin;

import io.tilefuse.cli.connection.DatabaseOption;
import io.tilefuse.cli.connection.TargetDatabase;
import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.HelpOption;
import io.tilefuse.cli.terminal.Terminal;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.Settings;
import io.tilefuse.storage.location.Location;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code rasql restore}: a new database from a backup. */
@Command(name = "restore", description = "Fills a new or empty database from a backup.")
public final class RestoreCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    HelpOption help = new HelpOption();

    @Mixin
    private DatabaseOption databaseOption = new DatabaseOption();

    @Parameters(paramLabel = "FILE", description = "What rasql backup wrote, or - for standard input.")
    private String name = "";

    public RestoreCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Location location = TargetDatabase.unserved(databaseOption.location());
        // Not Files.newInputStream, which asks a pipe for its position.
        try (InputStream backup = name.equals("-") ? System.in : new FileInputStream(name);
                Database database = Database.open(location, Settings.defaults())) {
            database.restore(backup);
        } catch (IOException e) {
            throw Failure.cannot("read the backup", e);
        }
        terminal.println("Restored the database in " + location + ".");
        return ExitCode.SUCCESS;
    }
}
