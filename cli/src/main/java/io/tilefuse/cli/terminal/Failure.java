package io.tilefuse.cli.terminal;

import io.tilefuse.api.support.FileErrors;
import java.io.IOException;

/** Ends a command for a reason that is no bug of ours. Its message is all that the user sees. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Failure(String message) {
        super(message, null, false, false);
    }

    /** Says why an attempt, such as {@code read a.png}, failed. */
    public static Failure cannot(String attempt, IOException cause) {
        return new Failure("cannot " + attempt + ": " + FileErrors.reason(cause));
    }
}
