package io.tilefuse.cli;

import io.tilefuse.api.Control;
import io.tilefuse.api.Import;
import io.tilefuse.api.ImportReport;
import io.tilefuse.cli.connection.ConnectionOptions;
import io.tilefuse.cli.connection.TargetDatabase;
import io.tilefuse.cli.output.DescriptionText;
import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.cli.terminal.HelpOption;
import io.tilefuse.cli.terminal.ProgressLine;
import io.tilefuse.cli.terminal.Terminal;
import io.tilefuse.engine.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code rasql import}: makes files into an array, or joins them to it. */
@Command(
        name = "import",
        description =
                "Makes GeoTIFF, netCDF, HDF5, GRIB, Zarr, NumPy, PNG, JPEG, JPEG 2000 or CSV files into one array, or adds them to it.",
        sortOptions = false,
        usageHelpWidth = 100)
final class ImportCommand implements Callable<Integer> {
    private static final long MOST_CACHE_BYTES = 32 << 20;

    private final Terminal terminal;

    @Parameters(index = "0", paramLabel = "COLLECTION", description = "Is created if there is none.")
    private String collection = "";

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "FILE",
            description = "Files, folders of them, globs or URLs, in any order.")
    private List<String> files = new ArrayList<>();

    @Option(
            names = "--variable",
            paramLabel = "NAME",
            description = "The variable, as name or group/name. Several become fields.")
    private List<String> variables = new ArrayList<>();

    @Option(
            names = "--pattern",
            paramLabel = "PATTERN",
            description = "Makes axes and fields of the files' names, as in '{model}_{band}_{time:yyyyMMdd}.tif'.")
    private Optional<String> pattern = Optional.empty();

    @Option(names = "--raw", description = "Leaves packed values packed.")
    private boolean raw;

    @Mixin
    private MosaicFlags mosaic = new MosaicFlags();

    @Option(
            names = "--link",
            description = "Copies no cells: keeps an index of the files, which queries read in place.")
    private boolean link;

    @Option(
            names = "--replace",
            description =
                    "Overwrites what is stored where a file differs from it. With --link, forgets the earlier files.")
    private boolean replace;

    @Option(
            names = "--tiling",
            paramLabel = "TILING",
            description = "For a new array, as in 'regular [0:0,0:511,0:511]'.")
    private Optional<String> tiling = Optional.empty();

    @Option(names = "--dry-run", description = "Says what would happen, and changes nothing.")
    private boolean dryRun;

    @Option(names = "--quiet", description = "Shows no progress and no report.")
    private boolean quiet;

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    @Mixin
    HelpOption help = new HelpOption();

    ImportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Import request = Import.ofPaths(collection, files)
                .withVariables(variables)
                .withRaw(raw)
                .withMosaic(mosaic.options())
                .withLink(link)
                .withReplace(replace)
                .withDryRun(dryRun);
        request = pattern.map(request::withPattern).orElse(request);
        request = tiling.map(request::withTiling).orElse(request);
        Control control = new Control();
        ImportReport report;
        // No query follows that could use cached tiles, and a file's large chunks need the room.
        Settings settings = Settings.defaults()
                .withCacheBytes(Math.min(MOST_CACHE_BYTES, Runtime.getRuntime().maxMemory() / 16));
        try (TargetDatabase target = connection.open(settings);
                ProgressLine progress = new ProgressLine(terminal, "Importing", control)) {
            if (!quiet) {
                progress.start();
            }
            report = target.importFiles(request, control);
        }
        if (!quiet) {
            terminal.print(DescriptionText.of(report));
        }
        return ExitCode.SUCCESS;
    }
}
