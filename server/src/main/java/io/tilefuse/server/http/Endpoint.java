package io.tilefuse.server.http;

import java.io.IOException;

/** What a route does for a request that the {@code Gate} has let in. */
public interface Endpoint {
    /**
     * Writes the answer to the exchange's reply, which is sent when this returns. Whatever this throws becomes a status
     * and a message, or a broken connection if part of the answer has left.
     */
    void answer(Exchange exchange) throws IOException;

    /** What the client is told of a failure, also of one that came before {@link #answer}. */
    default Refusal refusal(Throwable failure, Exchange exchange) {
        return Refusal.of(failure);
    }
}
