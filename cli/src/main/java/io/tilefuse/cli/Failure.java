package io.tilefuse.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Ends a command for a reason that is no bug of ours. Its message is all that the user sees. */
final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    Failure(String message) {
        super(message, null, false, false);
    }

    /** @param attempt what could not be done, such as {@code read a.png} */
    static Failure cannot(String attempt, IOException cause) {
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
