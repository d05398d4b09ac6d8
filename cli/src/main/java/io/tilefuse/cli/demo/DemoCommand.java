package io.tilefuse.cli.demo;

import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.HelpOption;
import io.tilefuse.cli.terminal.ShutdownSignal;
import io.tilefuse.cli.terminal.Terminal;
import io.tilefuse.engine.Database;
import io.tilefuse.model.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code rasql demo}: a tour in a temporary database, which leaves nothing behind but its picture. */
@Command(
        name = "demo",
        description = "Queries files in place, stores a landscape, draws tilefuse-demo.png and times the engines.")
public final class DemoCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    HelpOption help = new HelpOption();

    public DemoCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        try (ShutdownSignal stop = new ShutdownSignal()) {
            Path folder = Files.createTempDirectory("tilefuse-demo-");
            try (Database database = Database.open(folder.resolve("db"))) {
                new Demo(terminal, database, folder, stop).run();
            } finally {
                Folders.delete(folder);
            }
        } catch (IOException e) {
            throw Failure.cannot("keep files in the temporary folder", e);
        }
        return ExitCode.SUCCESS;
    }
}
