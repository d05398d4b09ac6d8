package io.tilefuse.server.endpoints;

import io.tilefuse.api.Request;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.Vocabulary;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Form;
import io.tilefuse.server.http.Json;
import java.io.IOException;
import java.util.Map;

/** What an editor of queries asks: the plan of a query, and the words that it can offer. */
public final class EditorEndpoints {
    private final Database database;
    private final ReadableFiles files;

    public EditorEndpoints(Database database, ReadableFiles files) {
        this.files = files;
        this.database = database;
    }

    public void plan(Exchange exchange) throws IOException {
        Form form = exchange.form();
        Request request = QueryEndpoint.running(
                exchange,
                form.required(Protocol.QUERY),
                database.runner().settings().timeLimit());
        exchange.reply()
                .json(Json.write(
                        database.runner().explain(request.withFileAccess(files.of(exchange)), form.isOn("analyze"))));
    }

    public void words(Exchange exchange) throws IOException {
        exchange.reply()
                .json(Json.write(Map.of(
                        "keywords",
                        Vocabulary.keywords(),
                        "functions",
                        Vocabulary.functions(),
                        "clauseWords",
                        Vocabulary.clauseWords(),
                        "dateParts",
                        Vocabulary.dateParts())));
    }
}
