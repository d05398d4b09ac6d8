package io.tilefuse.cli.admin;

import io.tilefuse.api.CheckReport;
import io.tilefuse.cli.connection.DatabaseOption;
import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.cli.terminal.HelpOption;
import io.tilefuse.cli.terminal.Terminal;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code rasql check}: reads a whole database, and fails if any of it is damaged. */
@Command(name = "check", description = "Reads all of a database, also while it is served, and lists what is damaged.")
public final class CheckCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    HelpOption help = new HelpOption();

    @Mixin
    private DatabaseOption databaseOption = new DatabaseOption();

    public CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        try (OwnerAccess database = OwnerAccess.of(databaseOption.existing())) {
            CheckReport report = database.check();
            terminal.println(report.text());
            return report.problems().isEmpty() ? ExitCode.SUCCESS : ExitCode.FAILURE;
        }
    }
}
