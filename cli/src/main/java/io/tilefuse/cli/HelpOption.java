package io.tilefuse.cli;

import picocli.CommandLine.Option;

/** The option {@code --help}, on which picocli acts by itself. */
final class HelpOption {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean wanted;
}
