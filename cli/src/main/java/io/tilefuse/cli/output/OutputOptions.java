package io.tilefuse.cli.output;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what to print. */
public final class OutputOptions {
    /** What becomes of a result's elements. */
    public enum Mode {
        NONE,
        STRING,
        HEX,
        FORMATTED,
        FILE
    }

    @Option(
            names = "--out",
            paramLabel = "MODE",
            description = "Shows results as string, hex or formatted, or saves each as a file. Default: none.")
    private @Nullable Mode mode;

    @Option(
            names = "--outfile",
            paramLabel = "TEMPLATE",
            description = "The files' name, without the extension; %%d is a result's number. Default: rasql_%%d.")
    private @Nullable String template;

    @Option(names = "--content", description = "Means --out string or, beside --outfile, --out file.")
    private boolean content;

    @Option(names = "--type", description = "Shows the results' type too.")
    private boolean type;

    @Option(names = "--quiet", description = "Prints the results alone, one a line.")
    private boolean quiet;

    public Mode mode() {
        if (mode != null) {
            return mode;
        }
        if (!content) {
            return Mode.NONE;
        }
        return template == null ? Mode.STRING : Mode.FILE;
    }

    /** Whether results go unseen though nobody asked for that, which surprises all but rasdaman's users. */
    public boolean hidesResultsByDefault() {
        return mode == null && !content;
    }

    /** Whether files are named that nothing writes. rasdaman's manual says that it would, but it does not. */
    public boolean ignoresTemplate() {
        return template != null && hidesResultsByDefault();
    }

    NameTemplate names() {
        return new NameTemplate(Objects.requireNonNullElse(template, "rasql_%d"));
    }

    boolean showsType() {
        return type;
    }

    boolean isQuiet() {
        return quiet;
    }
}
