package io.tilefuse.server.endpoints;

import io.tilefuse.api.CubeOptions;
import io.tilefuse.api.MosaicOptions;
import io.tilefuse.api.Request;
import io.tilefuse.api.support.Credentials;
import io.tilefuse.engine.Database;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Form;
import io.tilefuse.server.http.Json;
import io.tilefuse.server.http.Refusal;
import java.io.IOException;

/** What {@code rasql list} and {@code rasql describe} print, as JSON. */
public final class CollectionEndpoints {
    private final Database database;
    private final ReadableFiles readable;

    public CollectionEndpoints(Database database, ReadableFiles readable) {
        this.readable = readable;
        this.database = database;
    }

    public void list(Exchange exchange) throws IOException {
        exchange.reply().json(Json.write(database.collections()));
    }

    public void describe(Exchange exchange) throws IOException {
        String name = exchange.context().pathParam("name");
        exchange.reply().json(Json.write(database.describe(name, describing(exchange, name))));
    }

    public void describeFiles(Exchange exchange) throws IOException {
        Form form = exchange.form();
        String first = form.all(Protocol.PATH).stream()
                .findFirst()
                .orElseThrow(() -> Refusal.badRequest(
                        "the parameter path is missing. It names a file, a folder, a glob or a URL."));
        CubeOptions files = new CubeOptions(
                form.all(Protocol.PATH),
                form.get(Protocol.PATTERN),
                form.all(Protocol.VARIABLE),
                form.isOn(Protocol.RAW),
                MosaicOptions.parse(form::get));
        exchange.reply().json(Json.write(database.runner().describe(describing(exchange, first), files)));
    }

    private Request describing(Exchange exchange, String name) {
        return QueryEndpoint.running(
                        exchange,
                        "describe " + Credentials.quoted(name),
                        database.runner().settings().timeLimit())
                .withFileAccess(readable.of(exchange));
    }
}
