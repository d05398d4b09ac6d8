package io.tilefuse.cli;

import io.tilefuse.engine.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code rasql compact}: a database's file without its free space. */
@Command(name = "compact", description = "Gives the free space in a database's file back. Needs room for a copy.")
final class CompactCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    HelpOption help = new HelpOption();

    @Mixin
    private DatabaseOption databaseOption = new DatabaseOption();

    CompactCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Path folder = Target.unserved(databaseOption.existingFolder());
        long before = bytesIn(folder);
        Database.compact(folder);
        terminal.println(
                String.format(Locale.ROOT, "Compacted %s from %,d to %,d bytes.", folder, before, bytesIn(folder)));
        return Main.SUCCESS;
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
