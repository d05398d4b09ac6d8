package io.tilefuse.cli.admin;

import io.tilefuse.api.CheckReport;
import io.tilefuse.api.Control;
import io.tilefuse.cli.connection.DatabaseOption;
import io.tilefuse.cli.connection.Target;
import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.cli.terminal.HelpOption;
import io.tilefuse.cli.terminal.Terminal;
import io.tilefuse.client.Call;
import io.tilefuse.client.Response;
import io.tilefuse.protocol.Protocol;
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
        try (Target target = Target.at(databaseOption.existing())) {
            CheckReport report = check(target);
            terminal.println(report.text());
            return report.problems().isEmpty() ? ExitCode.SUCCESS : ExitCode.FAILURE;
        }
    }

    private static CheckReport check(Target target) {
        if (target instanceof Target.Embedded embedded) {
            return embedded.database().check(new Control());
        }
        try (Response response = ((Target.Remote) target).server().send(Call.post(Protocol.CHECK_PATH))) {
            return CheckReport.parse(response.text());
        }
    }
}
