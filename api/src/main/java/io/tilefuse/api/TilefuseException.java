package io.tilefuse.api;

import io.tilefuse.api.support.PublicApi;
import org.jspecify.annotations.Nullable;

/** A failure that Tilefuse reports. Its message is fit to show to a user. */
@PublicApi
public abstract class TilefuseException extends RuntimeException {
    private static final long serialVersionUID = 1;

    TilefuseException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
