package io.tilefuse.server.endpoints;

import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Reply;
import io.tilefuse.views.ViewDocument;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.UUID;

/** Sends documents with ETags, and spares a client those that it has. */
final class EntityTags {
    /** Versions count within one database, and another one may have stood behind this address before. */
    private final UUID epoch = UUID.randomUUID();

    /** The answer to a POST has no tag, since its URL does not say what was asked. */
    void send(ViewDocument document, Exchange exchange) throws IOException {
        Reply reply = exchange.reply();
        if (!exchange.route().isPost()) {
            String source = epoch + document.version() + exchange.context().fullUrl();
            String tag = "\"" + UUID.nameUUIDFromBytes(source.getBytes(StandardCharsets.UTF_8)) + "\"";
            reply.header(Header.ETAG, tag);
            reply.header(Header.CACHE_CONTROL, "private, no-cache");
            if (Objects.requireNonNullElse(exchange.context().header(Header.IF_NONE_MATCH), "")
                    .contains(tag)) {
                reply.status(HttpStatus.NOT_MODIFIED);
                return;
            }
        }
        reply.header(Header.CONTENT_TYPE, document.mediaType());
        document.content().writeTo(reply);
    }
}
