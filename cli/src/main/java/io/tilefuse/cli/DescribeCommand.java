package io.tilefuse.cli;

import io.tilefuse.api.Description;
import io.tilefuse.cli.connection.ConnectionOptions;
import io.tilefuse.cli.connection.TargetDatabase;
import io.tilefuse.cli.output.DescriptionText;
import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.cli.terminal.HelpOption;
import io.tilefuse.cli.terminal.Terminal;
import io.tilefuse.server.http.Json;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code rasql describe}. */
@Command(
        name = "describe",
        description = "Shows a collection's axes, ranges, types, tiling, size and attributes.",
        sortOptions = false,
        usageHelpWidth = 100)
final class DescribeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "COLLECTION")
    private String collection = "";

    @Option(names = "--json", description = "Prints JSON, in which no text is cut short.")
    private boolean json;

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    @Mixin
    HelpOption help = new HelpOption();

    DescribeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        try (TargetDatabase target = connection.openExisting()) {
            Description description = target.describe(collection);
            terminal.print(json ? Json.write(description) + "\n" : DescriptionText.of(description));
        }
        return ExitCode.SUCCESS;
    }
}
