package io.tilefuse.server.endpoints;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.javalin.http.HttpStatus;
import io.tilefuse.api.RasqlException;
import io.tilefuse.server.http.Caller;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Refusal;
import java.time.Duration;

/** Keeps the errors that came too late for their own answers, so that a client whose transfer broke can ask why. */
public final class LateFailures {
    private static final int MOST_KEPT = 1000;

    private record Sender(Caller caller, String id) {}

    private final Cache<Sender, RasqlException> recent = Caffeine.newBuilder()
            .maximumSize(MOST_KEPT)
            .expireAfterWrite(Duration.ofMinutes(1))
            .build();

    /** This comes before the connection is broken, so the client cannot ask too early. */
    void note(Exchange exchange, RasqlException mistake) {
        if (exchange.reply().sentBytes() > 0) {
            recent.put(new Sender(exchange.caller(), exchange.id()), mistake);
        }
    }

    /** Answers as the request itself would have, had it failed in time. */
    public void answer(Exchange exchange) {
        RasqlException mistake = recent.getIfPresent(
                new Sender(exchange.caller(), exchange.context().pathParam("id")));
        throw mistake == null
                ? new Refusal(HttpStatus.NOT_FOUND, "no answer to a query of yours with this id has just broken off")
                : Refusal.of(mistake);
    }
}
