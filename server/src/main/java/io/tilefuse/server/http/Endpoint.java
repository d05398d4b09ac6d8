package io.tilefuse.server.http;

import java.io.IOException;
import java.util.Optional;

/** What a route does for a request that the {@code Gate} has let in. */
public interface Endpoint {
    /**
     * Writes the answer to the exchange's reply, which is sent when this returns. Whatever this throws becomes a status
     * and a message, or a broken connection if part of the answer has left.
     */
    void answer(Exchange exchange) throws IOException;

    /** The parameter that a body of XML stands for, if the endpoint takes one. */
    default Optional<String> xmlParameter() {
        return Optional.empty();
    }

    /** What the client is told of a failure, also of one that came before {@link #answer}. */
    default Refusal refusal(Throwable failure, Exchange exchange) {
        return Refusal.of(failure);
    }
}
