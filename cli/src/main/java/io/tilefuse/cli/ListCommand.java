package io.tilefuse.cli;

import io.tilefuse.api.Description;
import io.tilefuse.cli.connection.ConnectionOptions;
import io.tilefuse.cli.connection.TargetDatabase;
import io.tilefuse.cli.output.DescriptionText;
import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.cli.terminal.HelpOption;
import io.tilefuse.cli.terminal.Terminal;
import io.tilefuse.server.http.Json;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code rasql list}. */
@Command(name = "list", description = "Lists the collections.", sortOptions = false, usageHelpWidth = 100)
final class ListCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(names = "--json", description = "Prints JSON.")
    private boolean json;

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    @Mixin
    HelpOption help = new HelpOption();

    ListCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        try (TargetDatabase target = connection.openExisting()) {
            List<Description> collections = target.collections();
            terminal.print(json ? Json.write(collections) + "\n" : DescriptionText.list(collections));
            if (collections.isEmpty()) {
                terminal.hint("  There are none yet. Make one with rasql import COLLECTION FILE...");
            }
        }
        return ExitCode.SUCCESS;
    }
}
