package io.tilefuse.server.endpoints;

import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.tilefuse.api.Result;
import io.tilefuse.api.Upload;
import io.tilefuse.engine.Database;
import io.tilefuse.ogc.OgcServices;
import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsParameters;
import io.tilefuse.ogc.ows.OwsReply;
import io.tilefuse.ogc.ows.OwsRequest;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.http.AccessLevel;
import io.tilefuse.server.http.Endpoint;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Form;
import io.tilefuse.server.http.Refusal;
import io.tilefuse.views.ViewDocument;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Hands requests to the OGC services, and words every refusal on their route as an exception report. */
public final class OgcEndpoint implements Endpoint {
    private static final Set<String> SERVERS_OWN = Set.of(
            Protocol.USER_NAME,
            Protocol.PASSWORD,
            Protocol.ID,
            Protocol.TIMEOUT,
            Protocol.ENGINE,
            Protocol.REUSE,
            Protocol.WORKING_FOLDER);

    private final OgcServices services;
    private final ReadableFiles files;
    private final Function<Context, String> address;
    private final Optional<Duration> timeLimit;
    private final EntityTags tags = new EntityTags();

    public OgcEndpoint(Database database, ReadableFiles files, Function<Context, String> address) {
        this.address = address;
        this.services = new OgcServices(database);
        this.files = files;
        this.timeLimit = database.runner().settings().timeLimit();
    }

    @Override
    public void answer(Exchange exchange) throws IOException {
        if (exchange.route().access() == AccessLevel.WRITE) {
            services.changeStyle(exchange.context().pathParam("action"), request(exchange));
        } else {
            services.answer(request(exchange), new HttpReply(exchange));
        }
    }

    @Override
    public Optional<String> xmlParameter() {
        return Optional.of("request");
    }

    @Override
    public Refusal refusal(Throwable failure, Exchange exchange) {
        Refusal plain = failure instanceof OwsException mistake
                ? new Refusal(
                        mistake.isNotFound() ? HttpStatus.NOT_FOUND : HttpStatus.BAD_REQUEST, mistake.getMessage())
                : Refusal.of(failure);
        return plain.worded(
                "application/xml", services.report(parameters(exchange.form()), failure, plain.getMessage()));
    }

    private OwsRequest request(Exchange exchange) {
        Form form = exchange.form();
        Map<String, Upload> uploads = new HashMap<>();
        for (int n = 0; n < form.uploads().size(); n++) {
            if (uploads.put(form.fileFields().get(n), form.uploads().get(n)) != null) {
                throw Refusal.badRequest(
                        "two files are sent as the field " + form.fileFields().get(n));
            }
        }
        return new OwsRequest(
                parameters(form),
                uploads,
                address.apply(exchange.context()),
                text -> QueryEndpoint.running(exchange, text, timeLimit)
                        .withFileAccess(files.of(exchange))
                        .withReadOnly(true));
    }

    private static OwsParameters parameters(Form form) {
        return new OwsParameters(form.names().stream()
                .filter(name -> !name.isEmpty() && !SERVERS_OWN.contains(name))
                .collect(Collectors.toMap(name -> name, form::all)));
    }

    private final class HttpReply implements OwsReply {
        private final Exchange exchange;

        HttpReply(Exchange exchange) {
            this.exchange = exchange;
        }

        @Override
        public void document(ViewDocument document) throws IOException {
            tags.send(document, exchange);
        }

        @Override
        public void result(Result result) throws IOException {
            new ResultWriter(exchange.reply(), ResultWriter.Parts.OF_SEVERAL_ELEMENTS, false).write(result);
        }

        @Override
        public OutputStream stream(String mediaType) {
            exchange.reply().header(Header.CONTENT_TYPE, mediaType);
            return exchange.reply();
        }
    }
}
