package io.tilefuse.api;

import io.tilefuse.model.Internal;
import io.tilefuse.model.PublicApi;

/** Storage failed or is damaged. Unlike a {@code RasqlException}, it is not the statement's fault. */
@PublicApi
public final class StorageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    @Internal
    public StorageException(String message) {
        super(message);
    }

    @Internal
    public StorageException(String message, Throwable cause) {
        super(message, cause);
    }
}
