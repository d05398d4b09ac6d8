package io.tilefuse.api;

import io.tilefuse.api.support.Internal;
import io.tilefuse.api.support.PublicApi;

/** Storage failed or is damaged. Unlike a {@link RasqlException}, it is not the statement's fault. */
@PublicApi
public final class StorageException extends TilefuseException {
    private static final long serialVersionUID = 1;

    @Internal
    public StorageException(String message) {
        super(message, null);
    }

    @Internal
    public StorageException(String message, Throwable cause) {
        super(message, cause);
    }
}
