package io.tilefuse.cli.admin;

import io.tilefuse.api.StorageException;
import io.tilefuse.cli.connection.DatabaseOption;
import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.HelpOption;
import io.tilefuse.cli.terminal.Terminal;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.Settings;
import io.tilefuse.storage.location.Location;
import io.tilefuse.storage.location.StoreAddress;
import io.tilefuse.storage.location.StoreSize;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code rasql store}: the PostgreSQL databases over which a database's tiles are dealt. */
@Command(name = "store", description = "Adds, attaches and lists the PostgreSQL stores over which tiles are dealt.")
public final class StoreCommand {
    private final Terminal terminal;

    @Mixin
    HelpOption help = new HelpOption();

    public StoreCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Command(
            name = "add",
            description = "Deals new tiles over more stores, or notes the new URL of one that has moved.")
    void add(
            @Parameters(
                            paramLabel = "URL",
                            arity = "1..*",
                            description = "A jdbc:postgresql: URL that every server can use.")
                    List<String> urls,
            @Mixin DatabaseOption option,
            @Mixin HelpOption unusedHelp) {
        List<Location> stores = urls.stream().map(DatabaseOption::parse).toList();
        try (Database database = open(option.location())) {
            stores.forEach(store -> terminal.println(
                    "Tiles now go to " + database.administration().addStore(store) + " too."));
        }
    }

    @Command(
            name = "attach",
            description =
                    "Gives stores to a store 0 that was restored from a dump. The original can no longer write to them.")
    void attach(
            @Parameters(paramLabel = "URL", arity = "1..*", description = "Where the store is now.") List<String> urls,
            @Mixin DatabaseOption option,
            @Mixin HelpOption unusedHelp) {
        List<Location> stores = urls.stream().map(DatabaseOption::parse).toList();
        try (Database database = open(option.existing())) {
            stores.forEach(store ->
                    terminal.println("Attached " + database.administration().attachStore(store) + "."));
        }
    }

    @Command(name = "list", description = "Lists the stores and what each holds. Fails if one is down.")
    int list(@Mixin DatabaseOption option, @Mixin HelpOption unusedHelp) {
        int exitCode = ExitCode.SUCCESS;
        try (Database database = open(option.existing())) {
            for (StoreAddress store : database.administration().stores()) {
                try {
                    StoreSize size = database.administration().sizeOf(store);
                    terminal.println(
                            String.format(Locale.ROOT, "%s: %,d tiles, %,d bytes", store, size.tiles(), size.bytes()));
                } catch (StorageException down) {
                    terminal.report(down);
                    exitCode = ExitCode.FAILURE;
                }
            }
        }
        return exitCode;
    }

    private static Database open(Location location) {
        if (location.folder().isPresent()) {
            throw new Failure("only a database in PostgreSQL has stores, and " + location
                    + " is a folder. Give --db a jdbc:postgresql: URL. backup and restore move a database there.");
        }
        return Database.open(location, Settings.defaults());
    }
}
