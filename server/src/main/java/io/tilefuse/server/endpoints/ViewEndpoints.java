package io.tilefuse.server.endpoints;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.ExportFormat;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.engine.Database;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Form;
import io.tilefuse.server.http.Refusal;
import io.tilefuse.views.TilePlace;
import io.tilefuse.views.Viewer;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/** Map tiles, outlines, cells and Zarr stores, each with an ETag that changes with its data. */
public final class ViewEndpoints {
    private final Database database;
    private final Viewer viewer;
    private final ReadableFiles files;
    private final Function<Context, String> address;
    private final Optional<Duration> timeLimit;

    private final EntityTags tags = new EntityTags();

    public ViewEndpoints(Database database, Viewer viewer, ReadableFiles files, Function<Context, String> address) {
        this.address = address;
        this.database = database;
        this.files = files;
        this.viewer = viewer;
        this.timeLimit = database.runner().settings().timeLimit();
    }

    public void tile(Exchange exchange) throws IOException {
        TilePlace place = place(exchange);
        if (!viewer.tile(query(exchange), exchange.form()::get, place, document -> tags.send(document, exchange))) {
            throw noSuchTile();
        }
    }

    public void kernel(Exchange exchange) throws IOException {
        int level = level(exchange);
        viewer.kernel(query(exchange), exchange.form()::get, level, document -> tags.send(document, exchange));
    }

    public void tileCells(Exchange exchange) throws IOException {
        TilePlace place = place(exchange);
        if (!viewer.tileCells(
                query(exchange), exchange.form()::get, place, document -> tags.send(document, exchange))) {
            throw new Refusal(HttpStatus.NOT_FOUND, "the grid has no such tile, or its level has no kernel");
        }
    }

    private static TilePlace place(Exchange exchange) {
        return new TilePlace(level(exchange), number(exchange, "x", 18), number(exchange, "y", 18));
    }

    private static int level(Exchange exchange) {
        return (int) number(exchange, "z", 2);
    }

    private static long number(Exchange exchange, String name, int mostDigits) {
        String digits = exchange.context().pathParam(name);
        if (digits.length() > mostDigits || !digits.matches("\\d+")) {
            throw noSuchTile();
        }
        return Long.parseLong(digits);
    }

    private static Refusal noSuchTile() {
        return new Refusal(
                HttpStatus.NOT_FOUND,
                "the grid has no such tile. Level 0 is one tile, and /view tells an array's deepest level.");
    }

    public void tileJson(Exchange exchange) throws IOException {
        String root = address.apply(exchange.context());
        viewer.tileJson(query(exchange), exchange.form()::get, root, document -> tags.send(document, exchange));
    }

    public void outline(Exchange exchange) throws IOException {
        viewer.outline(query(exchange), exchange.form()::get, document -> tags.send(document, exchange));
    }

    public void cells(Exchange exchange) throws IOException {
        viewer.cells(query(exchange), exchange.form()::get, document -> tags.send(document, exchange));
    }

    public void lines(Exchange exchange) throws IOException {
        viewer.lines(query(exchange), exchange.form()::get, document -> tags.send(document, exchange));
    }

    public void file(Exchange exchange) throws IOException {
        Form form = exchange.form();
        ExportFormat format = new ExportFormat(
                form.required(Protocol.EXPORT),
                form.get(Protocol.EXPORT_OPTIONS).orElse(""));
        Request query = query(exchange);
        try (Result result = database.runner().execute(query.withExport(format), viewer.part(query, form::get))) {
            // The result has a snapshot of its own, which has the version if those before and after it do.
            viewer.requireVersion(query, form::get);
            new ResultWriter(exchange.reply(), ResultWriter.Parts.NO_OTHERS, false).write(result);
        }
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
