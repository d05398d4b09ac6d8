package io.tilefuse.api;

import io.tilefuse.api.support.Internal;
import io.tilefuse.api.support.PublicApi;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A server cannot be reached, or failed or refused for a reason that is not a mistake in a statement. */
@PublicApi
public final class ServerException extends TilefuseException {
    /** The {@link #status} where no whole answer came. */
    public static final int NO_ANSWER = 0;

    private static final long serialVersionUID = 1;

    private final int status;

    @Internal
    public ServerException(int status, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.status = status;
    }

    @Internal
    public static ServerException brokeOff(@Nullable IOException cause) {
        return new ServerException(NO_ANSWER, "the server's answer broke off. Its log may say why.", cause);
    }

    @Internal
    public static ServerException foreign() {
        return new ServerException(NO_ANSWER, "the answer is not that of a Tilefuse server", null);
    }

    /** The answer's HTTP status. */
    public int status() {
        return status;
    }
}
