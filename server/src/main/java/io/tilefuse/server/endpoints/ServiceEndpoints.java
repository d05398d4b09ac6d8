package io.tilefuse.server.endpoints;

import io.javalin.http.Header;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Reply;
import io.tilefuse.server.http.Traffic;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** What the server says of itself: whether it takes queries, and which routes it has. */
public final class ServiceEndpoints {
    private static final String DESCRIPTION = "/io/tilefuse/server/openapi.json";

    private final Traffic traffic;

    public ServiceEndpoints(Traffic traffic) {
        this.traffic = traffic;
    }

    public void health(Exchange exchange) throws IOException {
        traffic.requireOpen();
        exchange.reply().text("ok");
    }

    public void openApi(Exchange exchange) throws IOException {
        exchange.reply().header(Header.CONTENT_TYPE, Reply.JSON);
        try (InputStream description = Objects.requireNonNull(getClass().getResourceAsStream(DESCRIPTION))) {
            description.transferTo(exchange.reply());
        }
    }
}
