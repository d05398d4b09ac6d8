package io.tilefuse.server;

import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.engine.Database;
import io.tilefuse.model.Engine;
import io.tilefuse.model.RasqlException;
import io.tilefuse.protocol.Protocol;
import java.io.IOException;

/** Runs the statement that a request carries, and answers with its result or with why there is none. */
final class QueryEndpoint implements Endpoint {

    private static final int READ_ONLY_ERROR = 803;

    private final Database database;
    private final FileAccess fileAccess;

    QueryEndpoint(Database database, FileAccess fileAccess) {
        this.database = database;
        this.fileAccess = fileAccess;
    }

    @Override
    public void answer(Exchange exchange) throws IOException {
        Context context = exchange.context();
        Form form = exchange.form();
        // Browsers, crawlers and proxies all assume that they may repeat a GET.
        Request request =
                request(form).withReadOnly(!HandlerType.POST.equals(context.method()) || form.isOn(Protocol.READ_ONLY));
        String accept = context.header(Header.ACCEPT);
        boolean alwaysParts = accept != null && accept.startsWith(Protocol.MULTIPART);
        ResultWriter writer = new ResultWriter(exchange.reply(), alwaysParts, form.isOn(Protocol.FORMATTED));
        try (Result result = database.execute(request)) {
            writer.write(result);
        } catch (RasqlException mistake) {
            throw mistake.number() == READ_ONLY_ERROR
                    ? mistake.advise("GET only reads. Send the statement by POST.")
                    : mistake;
        }
    }

    private Request request(Form form) {
        String query = form.get(Protocol.QUERY)
                .orElseThrow(() -> Refusal.badRequest("the parameter query is missing. It holds one rasql statement."));
        // No result is cached, so both values mean the same; but a misspelt one is still a mistake.
        form.isOn(Protocol.REUSE);
        return Request.of(query)
                .withArguments(Arguments.of(form))
                .withEngine(form.get(Protocol.ENGINE).map(Engine::named).orElse(Engine.AUTO))
                .withFileAccess(fileAccess);
    }
}
