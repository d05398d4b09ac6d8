package io.tilefuse.server.monitoring;

import io.tilefuse.server.http.Caller;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Refusal;
import io.tilefuse.server.http.Route;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;

/**
 * How a request ended, for the log and the metrics. It holds no reference to the request, which Jetty reuses.
 *
 * @param status the one that the client got, or would have got if its answer had not begun to stream
 * @param problem the first line of the failure's message, or empty
 */
public record RequestOutcome(
        Instant time,
        Route route,
        String id,
        InetAddress client,
        Caller caller,
        String statement,
        int status,
        String problem,
        Duration elapsed,
        long sentBytes) {
    /** No HTTP status, but the one that proxies log for a client that has left. */
    private static final int CLIENT_GONE = 499;

    private static final int MOST_PROBLEM = 300;

    public static RequestOutcome answered(Exchange exchange) {
        return of(exchange, exchange.reply().status(), "");
    }

    public static RequestOutcome refused(Exchange exchange, Refusal refusal) {
        String line = refusal.getMessage().lines().findFirst().orElse("");
        return of(exchange, refusal.status().getCode(), line.substring(0, Math.min(line.length(), MOST_PROBLEM)));
    }

    public static RequestOutcome abandoned(Exchange exchange) {
        return of(exchange, CLIENT_GONE, "the connection ended before the answer did");
    }

    private static RequestOutcome of(Exchange exchange, int status, String problem) {
        return new RequestOutcome(
                Instant.now(),
                exchange.route(),
                exchange.id(),
                exchange.link().client(),
                exchange.caller(),
                exchange.statement(),
                status,
                problem,
                exchange.elapsed(),
                exchange.reply().sentBytes());
    }
}
