package io.tilefuse.cli;

import io.tilefuse.api.CubeOptions;
import io.tilefuse.api.Description;
import io.tilefuse.api.FileDescription;
import io.tilefuse.api.MosaicOptions;
import io.tilefuse.cli.connection.ConnectionOptions;
import io.tilefuse.cli.connection.SparkOptions;
import io.tilefuse.cli.connection.TargetDatabase;
import io.tilefuse.cli.output.DescriptionText;
import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.cli.terminal.HelpOption;
import io.tilefuse.cli.terminal.Terminal;
import io.tilefuse.engine.Settings;
import io.tilefuse.server.http.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code rasql describe}. */
@Command(
        name = "describe",
        description =
                "Shows the axes, ranges, types, size and attributes of a collection, or of the variables of files.",
        sortOptions = false,
        usageHelpWidth = 100)
final class DescribeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            arity = "1..*",
            paramLabel = "NAME",
            description = "A collection, or else files, folders, globs and URLs.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = "--variable",
            paramLabel = "NAME",
            description = "For files: only this variable. Several become fields.")
    private List<String> variables = new ArrayList<>();

    @Option(
            names = "--pattern",
            paramLabel = "PATTERN",
            description = "For files: makes axes and fields of their names.")
    private Optional<String> pattern = Optional.empty();

    @Option(names = "--raw", description = "For files: leaves packed values packed.")
    private boolean raw;

    @Mixin
    private MosaicFlags mosaic = new MosaicFlags();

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
        try (TargetDatabase target = connection.openWhenNeeded(Settings.defaults(), new SparkOptions())) {
            boolean bareName = names.size() == 1
                    && variables.isEmpty()
                    && pattern.isEmpty()
                    && !raw
                    && mosaic.options().equals(MosaicOptions.NONE);
            if (bareName && target.isCollection(names.get(0))) {
                Description description = target.describe(names.get(0));
                terminal.print(json ? Json.write(description) + "\n" : DescriptionText.of(description));
            } else {
                List<FileDescription> files =
                        target.describe(new CubeOptions(names, pattern, variables, raw, mosaic.options()));
                terminal.print(json ? Json.write(files) + "\n" : DescriptionText.ofFiles(files));
            }
        }
        return ExitCode.SUCCESS;
    }
}
