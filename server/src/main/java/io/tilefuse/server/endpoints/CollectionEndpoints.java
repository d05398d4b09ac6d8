package io.tilefuse.server.endpoints;

import io.tilefuse.engine.Database;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Json;
import java.io.IOException;

/** What {@code rasql list} and {@code rasql describe} print, as JSON. */
public final class CollectionEndpoints {
    private final Database database;

    public CollectionEndpoints(Database database) {
        this.database = database;
    }

    public void list(Exchange exchange) throws IOException {
        exchange.reply().json(Json.write(database.collections()));
    }

    public void describe(Exchange exchange) throws IOException {
        exchange.reply().json(Json.write(database.describe(exchange.context().pathParam("name"))));
    }
}
