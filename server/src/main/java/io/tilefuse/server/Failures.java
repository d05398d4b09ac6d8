package io.tilefuse.server;

import io.javalin.http.HttpStatus;
import io.tilefuse.model.RasqlException;
import io.tilefuse.storage.StorageException;
import java.io.UncheckedIOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides what a client is told of a failure. */
final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    private Failures() {}

    static Refusal explain(Throwable failure) {
        if (failure instanceof Refusal refusal) {
            return refusal;
        }
        if (failure instanceof RasqlException mistake) {
            return Refusal.badRequest(mistake.getMessage());
        }
        LOG.error("A request failed", failure);
        boolean fitForUsers = failure instanceof StorageException || failure instanceof UncheckedIOException;
        return new Refusal(
                HttpStatus.INTERNAL_SERVER_ERROR,
                fitForUsers
                        ? String.valueOf(failure.getMessage())
                        : "Tilefuse failed with " + failure.getClass().getSimpleName()
                                + ". The server's log has the details.");
    }
}
