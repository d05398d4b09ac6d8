package io.tilefuse.cli.admin;

import io.tilefuse.cli.connection.DatabaseOption;
import io.tilefuse.cli.connection.TargetDatabase;
import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.HelpOption;
import io.tilefuse.cli.terminal.Terminal;
import io.tilefuse.engine.Administration;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.Settings;
import io.tilefuse.storage.location.Location;
import io.tilefuse.storage.location.StoreSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code rasql compact}: a database's file without its free space. */
@Command(name = "compact", description = "Gives the free space in a database's files back. Needs room for a copy.")
public final class CompactCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    HelpOption help = new HelpOption();

    @Mixin
    private DatabaseOption databaseOption = new DatabaseOption();

    public CompactCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Location location = TargetDatabase.unserved(databaseOption.existing());
        long before = bytesIn(location);
        Administration.compact(location);
        terminal.println(
                String.format(Locale.ROOT, "Compacted %s from %,d to %,d bytes.", location, before, bytesIn(location)));
        return ExitCode.SUCCESS;
    }

    private static long bytesIn(Location location) {
        return location.folder().map(CompactCommand::bytesIn).orElseGet(() -> {
            try (Database database = Database.open(location, Settings.defaults())) {
                return database.administration().stores().stream()
                        .map(database.administration()::sizeOf)
                        .mapToLong(StoreSize::bytes)
                        .sum();
            }
        });
    }

    private static long bytesIn(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        } catch (IOException e) {
            throw Failure.cannot("list " + folder, e);
        }
    }
}
