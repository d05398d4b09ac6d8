package io.tilefuse.cli.terminal;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Ends a command for a reason that is no bug of ours. Its message is all that the user sees. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Failure(String message) {
        super(message, null, false, false);
    }

    /** Says why an attempt, such as {@code read a.png}, failed. */
    public static Failure cannot(String attempt, IOException cause) {
        return new Failure("cannot " + attempt + ": " + reason(cause));
    }

    // The message of a FileSystemException is mostly the file's name.
    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        String reason = cause instanceof FileSystemException refused ? refused.getReason() : cause.getMessage();
        return Objects.requireNonNullElse(reason, cause.getClass().getSimpleName());
    }
}
