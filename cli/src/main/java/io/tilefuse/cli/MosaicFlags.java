package io.tilefuse.cli;

import io.tilefuse.api.MosaicOptions;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The options that make a mosaic of files. */
final class MosaicFlags {
    @Option(
            names = "--overlap",
            paramLabel = "first|last",
            description = "Which file, by name, wins where they differ. By default that is an error.")
    private Optional<String> overlap = Optional.empty();

    @Option(
            names = "--like",
            paramLabel = "COLLECTION",
            description = "Regrids the files to the map of this collection or file.")
    private Optional<String> like = Optional.empty();

    @Option(names = "--crs", paramLabel = "CRS", description = "Regrids the files to this system, with --step.")
    private Optional<String> crs = Optional.empty();

    @Option(
            names = "--step",
            paramLabel = "SIZE",
            description = "Regrids the files to cells of this size, as in 30 or 0.25,0.5.")
    private Optional<String> step = Optional.empty();

    @Option(
            names = "--method",
            paramLabel = "METHOD",
            description = "How to regrid: nearest (the default), bilinear, average and so on.")
    private Optional<String> method = Optional.empty();

    MosaicOptions options() {
        return MosaicOptions.parse(Map.of(
                MosaicOptions.OVERLAP,
                overlap,
                MosaicOptions.LIKE,
                like,
                MosaicOptions.CRS,
                crs,
                MosaicOptions.STEP,
                step,
                MosaicOptions.METHOD,
                method)::get);
    }
}
