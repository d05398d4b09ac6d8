package io.tilefuse.server.endpoints;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.engine.Database;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Refusal;
import io.tilefuse.views.TilePlace;
import io.tilefuse.views.Viewer;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Map tiles, outlines, cells and Zarr stores, each with an ETag that changes with its data. */
public final class ViewEndpoints {
    private final Viewer viewer;
    private final ReadableFiles files;
    private final Optional<Duration> timeLimit;

    private final EntityTags tags = new EntityTags();

    public ViewEndpoints(Database database, ReadableFiles files) {
        this.files = files;
        this.viewer = new Viewer(database);
        this.timeLimit = database.runner().settings().timeLimit();
    }

    public void tile(Exchange exchange) throws IOException {
        UnaryOperator<String> path = exchange.context()::pathParam;
        boolean found = String.join("/", path.apply("z"), path.apply("x"), path.apply("y"))
                        .matches("\\d{1,2}(/\\d{1,18}){2}")
                && viewer.tile(
                        query(exchange),
                        exchange.form()::get,
                        new TilePlace(
                                Integer.parseInt(path.apply("z")),
                                Long.parseLong(path.apply("x")),
                                Long.parseLong(path.apply("y"))),
                        document -> tags.send(document, exchange));
        if (!found) {
            throw new Refusal(
                    HttpStatus.NOT_FOUND,
                    "the grid has no such tile. Level 0 is one tile, and /view tells an array's deepest level.");
        }
    }

    public void outline(Exchange exchange) throws IOException {
        viewer.outline(query(exchange), exchange.form()::get, document -> tags.send(document, exchange));
    }

    public void cells(Exchange exchange) throws IOException {
        viewer.cells(query(exchange), exchange.form()::get, document -> tags.send(document, exchange));
    }

    public void zarr(Exchange exchange) throws IOException {
        Context context = exchange.context();
        String collection = context.pathParam("collection");
        Request request = running(exchange, "zarr " + collection);
        try {
            if (!viewer.zarr(
                    request, collection, context.pathParam("key"), document -> tags.send(document, exchange))) {
                throw new Refusal(HttpStatus.NOT_FOUND, "the store has no such key");
            }
        } catch (RasqlException mistake) {
            throw mistake.number() == ErrorCode.UNKNOWN_COLLECTION.number()
                    ? Refusal.of(HttpStatus.NOT_FOUND, mistake)
                    : mistake;
        }
    }

    private Request query(Exchange exchange) {
        return running(exchange, exchange.form().required(Protocol.QUERY));
    }

    private Request running(Exchange exchange, String text) {
        return QueryEndpoint.running(exchange, text, timeLimit).withFileAccess(files.of(exchange));
    }
}
