package io.tilefuse.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tilefuse.api.RasqlException;
import io.tilefuse.api.ServerException;
import io.tilefuse.api.StorageException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;

/** A command's standard streams. Text is UTF-8, and may be mixed with the bytes of a result. */
public final class Terminal {
    private static final Pattern NUMBERED_ERROR = Pattern.compile("^error (\\d+):? ");

    private final InputStream in;
    private final OutputStream out;
    private final PrintStream err;
    private final boolean interactive;
    private boolean outputFailed;

    /** @param interactive whether a person reads the output, rather than a script */
    public Terminal(InputStream in, OutputStream out, OutputStream err, boolean interactive) {
        this.in = in;
        this.out = new BufferedOutputStream(out, 64 * 1024);
        this.err = new PrintStream(err, true, UTF_8);
        this.interactive = interactive;
    }

    public interface Writing {
        void to(OutputStream out) throws IOException;
    }

    /** Once this has failed, as when the reader of a pipe has left, it does nothing: the failure is told only once. */
    public void write(Writing writing) {
        try {
            if (!outputFailed) {
                writing.to(out);
            }
        } catch (IOException e) {
            outputFailed = true;
            throw Failure.cannot("write to standard output", e);
        }
    }

    public InputStream in() {
        return in;
    }

    public OutputStream out() {
        return out;
    }

    public void print(String text) {
        write(stream -> stream.write(text.getBytes(UTF_8)));
    }

    public void println(String line) {
        print(line + "\n");
    }

    public void flush() {
        write(OutputStream::flush);
    }

    /** Prints a line on standard error. */
    public void warn(String line) {
        err.println(line);
    }

    public boolean isInteractive() {
        return interactive;
    }

    /** A line on standard error that, where a person watches, the next one overwrites. */
    void status(String line) {
        err.print(interactive ? "\r" + line + "\033[K" : line + "\n");
        err.flush();
    }

    /** Advice that a script must not see. */
    public void hint(String line) {
        if (interactive) {
            flush();
            warn(line);
        }
    }

    /** Says why a command failed. Only a bug of ours gets a stack trace. */
    public void report(Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof RasqlException) {
            // Scripts look for rasdaman's prefix.
            warn(NUMBERED_ERROR.matcher(message).replaceFirst("rasdaman error $1: "));
        } else if (failure instanceof Failure
                || failure instanceof StorageException
                || failure instanceof ServerException) {
            warn("rasql: " + message);
        } else if (failure instanceof UncheckedIOException && failure.getCause() instanceof IOException cause) {
            report(Failure.cannot("use a file", cause));
        } else if (failure instanceof OutOfMemoryError) {
            warn("rasql: out of memory. Give Java more, as with JAVA_OPTS=-Xmx8g.");
        } else {
            warn("rasql: this is a bug in Tilefuse. Please report it with the lines below.");
            failure.printStackTrace(err);
        }
    }
}
