package io.tilefuse.cli;

import io.tilefuse.engine.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code rasql demo}: a tour in a temporary database, which leaves nothing behind but its picture. */
@Command(name = "demo", description = "Makes a landscape, queries it, draws tilefuse-demo.png and times the engines.")
final class DemoCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    HelpOption help = new HelpOption();

    DemoCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        try (StopSignal stop = new StopSignal()) {
            Path folder = Files.createTempDirectory("tilefuse-demo-");
            try (Database database = Database.open(folder)) {
                new Demo(terminal, database, stop).run();
            } finally {
                delete(folder);
            }
        } catch (IOException e) {
            throw Failure.cannot("keep a database in the temporary folder", e);
        }
        return Main.SUCCESS;
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
