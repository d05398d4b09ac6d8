package io.tilefuse.cli;

import io.tilefuse.api.Control;
import io.tilefuse.api.Element;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import io.tilefuse.cli.connection.ConnectionOptions;
import io.tilefuse.cli.connection.SparkOptions;
import io.tilefuse.cli.connection.StatementOptions;
import io.tilefuse.cli.connection.TargetDatabase;
import io.tilefuse.cli.output.OutputFiles;
import io.tilefuse.cli.output.OutputFolder;
import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.HelpOption;
import io.tilefuse.cli.terminal.ProgressLine;
import io.tilefuse.cli.terminal.Terminal;
import io.tilefuse.engine.Exports;
import io.tilefuse.engine.Settings;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code rasql export}: writes a query's array to a file in the format that its name asks for. */
@Command(
        name = "export",
        description = "Writes the array that a query selects to a file, whole or not at all.",
        sortOptions = false,
        usageHelpWidth = 100)
final class ExportCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            paramLabel = "OUTPUT",
            description = "Its ending tells the format, as .tif, .nc, .zarr, .png and .csv do.")
    private Path output = Path.of("");

    @Mixin
    private StatementOptions statement = new StatementOptions();

    @Option(names = "--options", paramLabel = "JSON", description = "The format's options, as encode takes them.")
    private Optional<String> options = Optional.empty();

    @Option(names = "--quiet", description = "Shows no progress.")
    private boolean quiet;

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    @Mixin
    private SparkOptions spark = new SparkOptions();

    @Mixin
    HelpOption help = new HelpOption();

    ExportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        String ending = output.toString().replaceFirst("(?s).*\\.", "").toLowerCase(Locale.ROOT);
        Map<String, String> formats = Exports.formatsByEnding();
        String format = formats.get(ending);
        if (format == null) {
            throw new Failure("the name " + output + " tells no format. End it in ."
                    + String.join(", .", formats.keySet()) + ".");
        }
        if (!statement.hasStatement()) {
            throw new Failure("say what to export, as in -q 'select c from cube as c'");
        }
        Control control = new Control();

        Request request = statement
                .request()
                .withExport(Exports.lossless(format, options.orElse("")))
                .withReadOnly(true)
                .withControl(control);
        // There is one result, and nothing follows that could reuse it.
        Settings settings = Settings.defaults().forOneStatement().withReuseBytes(0);
        try (TargetDatabase target = connection.openWhenNeeded(settings, spark);
                Session session = target.session();
                ProgressLine progress = new ProgressLine(terminal, "Exporting", control);
                Result result = session.execute(request)) {
            if (result.size() != 1) {
                throw new Failure("the query gives " + result.size() + " results, and a file holds one."
                        + (result.size() > 1 ? " Choose one with where." : ""));
            }
            Element file = result.get(0);
            // The query may have an encode of its own.
            if (!format.equals(formats.get(file.extension().replace(".zip", "")))) {
                throw new Failure("the query makes a ." + file.extension() + " file, not a ." + ending
                        + ". Leave out its encode.");
            }
            if (!quiet) {
                progress.start();
            }
            if (ending.equals("zarr")) {
                OutputFolder.write(output, file);
            } else {
                OutputFiles.write(output, file::writeTo);
            }
        }
        return ExitCode.SUCCESS;
    }
}
