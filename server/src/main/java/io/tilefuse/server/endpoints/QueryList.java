package io.tilefuse.server.endpoints;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.schedule.RunningQuery;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Refusal;
import io.tilefuse.server.http.Reply;
import io.tilefuse.server.http.Traffic;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Lists the work under way, and cancels it. A caller who may only read sees just their own. */
public final class QueryList {
    private static final JsonFactory JSON = new JsonFactory();

    private final Database database;
    private final Traffic traffic;

    public QueryList(Database database, Traffic traffic) {
        this.database = database;
        this.traffic = traffic;
    }

    public void list(Exchange exchange) throws IOException {
        Map<String, RunningQuery> statements = new HashMap<>();
        database.runner().running().forEach(statement -> statements.put(statement.id(), statement));
        exchange.reply().header(Header.CONTENT_TYPE, Reply.JSON);
        try (JsonGenerator json = JSON.createGenerator(exchange.reply())) {
            json.writeStartArray();
            for (Exchange work : traffic.seenBy(exchange.caller())) {
                write(work, Optional.ofNullable(statements.get(engineId(work))), json);
            }
            json.writeEndArray();
            json.writeRaw('\n');
        }
    }

    /** Several requests may share an id, so that a map can drop all the tiles of a view at once. */
    public void cancel(Exchange exchange) throws IOException {
        String id = exchange.context().pathParam("id");
        List<Exchange> named = traffic.seenBy(exchange.caller()).stream()
                .filter(work -> work.id().equals(id))
                .toList();
        if (named.isEmpty()) {
            throw new Refusal(HttpStatus.NOT_FOUND, "no query with this id is running, or none that you may cancel");
        }
        named.forEach(work -> work.control().cancel());
        exchange.reply().text("cancelled " + named.size());
    }

    /** What the engine calls an exchange's statement. */
    static String engineId(Exchange exchange) {
        return "http-" + exchange.number();
    }

    private static void write(Exchange work, Optional<RunningQuery> statement, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("id", work.id());
        json.writeNumberField(
                "progress", BigDecimal.valueOf((long) (work.control().progress() * 10_000), 4));
        json.writeStringField(
                "state",
                statement
                        .map(RunningQuery::state)
                        .orElse(RunningQuery.State.RUNNING)
                        .name()
                        .toLowerCase(Locale.ROOT));
        json.writeNumberField("seconds", BigDecimal.valueOf(work.elapsed().toMillis(), 3));
        json.writeNumberField(
                "reservedBytes", statement.map(RunningQuery::reservedBytes).orElse(0L));
        json.writeStringField("user", work.caller().name());
        json.writeStringField("client", work.link().client().getHostAddress());
        json.writeStringField("route", work.route().toString());
        json.writeStringField("query", work.statement());
        json.writeEndObject();
    }
}
