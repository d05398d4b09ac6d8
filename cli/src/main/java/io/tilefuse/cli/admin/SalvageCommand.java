package io.tilefuse.cli.admin;

import io.tilefuse.api.CheckReport;
import io.tilefuse.cli.connection.DatabaseOption;
import io.tilefuse.cli.connection.TargetDatabase;
import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.cli.terminal.HelpOption;
import io.tilefuse.cli.terminal.Terminal;
import io.tilefuse.engine.Administration;
import io.tilefuse.storage.location.Location;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code rasql salvage}: the owner's consent to go on with a folder that has lost writes. */
@Command(
        name = "salvage",
        description = "Makes a folder that was cut short or badly copied open again, without the writes that it has"
                + " lost, and checks it. Keep a copy first.")
public final class SalvageCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    HelpOption help = new HelpOption();

    @Mixin
    private DatabaseOption databaseOption = new DatabaseOption();

    public SalvageCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Location location = TargetDatabase.unserved(databaseOption.existing());
        location.folder().ifPresent(Administration::salvage);
        try (OwnerAccess database = OwnerAccess.of(location)) {
            CheckReport report = database.check();
            terminal.println(report.text());
            return report.problems().isEmpty() ? ExitCode.SUCCESS : ExitCode.FAILURE;
        }
    }
}
