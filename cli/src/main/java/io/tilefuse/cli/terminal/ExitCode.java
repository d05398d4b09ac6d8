package io.tilefuse.cli.terminal;

/** How the process ends. The numbers are rasdaman's. */
public final class ExitCode {
    public static final int SUCCESS = 0;
    public static final int HELP = 2;
    public static final int FAILURE = 255;

    private ExitCode() {}
}
