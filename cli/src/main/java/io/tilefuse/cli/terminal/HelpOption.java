package io.tilefuse.cli.terminal;

import picocli.CommandLine.Option;

/** The option {@code --help}, on which picocli acts by itself. */
public final class HelpOption {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean wanted;
}
