package io.tilefuse.server.endpoints;

import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.tilefuse.api.Engine;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.ExportFormat;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.http.AccessLevel;
import io.tilefuse.server.http.Endpoint;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Form;
import io.tilefuse.server.http.Refusal;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs the statement that a request carries, and answers with its result. */
public final class QueryEndpoint implements Endpoint {
    private static final Pattern SECONDS = Pattern.compile("\\d{0,9}\\.?\\d{1,20}([eE]-?\\d)?");

    private final Transactions transactions;
    private final ReadableFiles files;
    private final Optional<Duration> timeLimit;
    private final LateFailures failures;

    public QueryEndpoint(
            Transactions transactions, ReadableFiles files, Optional<Duration> timeLimit, LateFailures failures) {
        this.failures = failures;
        this.transactions = transactions;
        this.files = files;
        this.timeLimit = timeLimit;
    }

    @Override
    public void answer(Exchange exchange) throws IOException {
        transactions.acknowledge(exchange);
        Request asked = request(exchange);
        Form form = exchange.form();
        Request request = form.get(Protocol.EXPORT)
                .map(format -> asked.withExport(new ExportFormat(
                        format, form.get(Protocol.EXPORT_OPTIONS).orElse(""))))
                .orElse(asked);
        ResultWriter writer = new ResultWriter(exchange.reply(), parts(exchange), form.isOn(Protocol.FORMATTED));
        try {
            transactions.run(exchange, request, writer::write);
        } catch (RasqlException mistake) {
            failures.note(exchange, mistake);
            throw mistake.number() == ErrorCode.READ_ONLY.number() ? whyReadOnly(mistake, exchange) : mistake;
        }
    }

    private static ResultWriter.Parts parts(Exchange exchange) {
        String accept = exchange.context().header(Header.ACCEPT);
        if (accept != null && accept.startsWith(Protocol.MULTIPART)) {
            return ResultWriter.Parts.ALL;
        }
        return exchange.form().isOn(Protocol.OUTLINE)
                ? ResultWriter.Parts.OF_SEVERAL_ELEMENTS
                : ResultWriter.Parts.NO_OTHERS;
    }

    private Request request(Exchange exchange) {
        Form form = exchange.form();
        String query = form.get(Protocol.QUERY)
                .orElseThrow(() -> Refusal.badRequest("the parameter query is missing. It holds one rasql statement."));

        // Browsers, crawlers and proxies all assume that they may repeat a GET.
        boolean readOnly = form.isOn(Protocol.READ_ONLY)
                || !exchange.route().isPost()
                || !exchange.caller().may(AccessLevel.WRITE);
        Request request = running(exchange, query, timeLimit)
                .withArguments(RequestArguments.of(form))
                .withFileAccess(files.of(exchange))
                .withReadOnly(readOnly);
        return RequestedPart.of(form).map(request::withPart).orElse(request);
    }

    /** A query as this exchange's work: listed, logged, timed and cancelled with it. */
    public static Request running(Exchange exchange, String query, Optional<Duration> timeLimit) {
        Form form = exchange.form();

        Optional<Duration> timeout = form.get(Protocol.TIMEOUT).map(QueryEndpoint::duration);
        exchange.runs(
                query, Stream.of(timeLimit, timeout).flatMap(Optional::stream).min(Comparator.naturalOrder()));
        Request request = Request.of(query)
                .withEngine(form.get(Protocol.ENGINE).map(Engine::named).orElse(Engine.AUTO))
                .withReuse(form.get(Protocol.REUSE).isEmpty() || form.isOn(Protocol.REUSE))
                .withControl(exchange.control())
                .withOwner(exchange.caller().name())
                .withId(QueryList.engineId(exchange));
        return timeout.map(request::withTimeLimit).orElse(request);
    }

    private static Duration duration(String seconds) {
        long nanos = SECONDS.matcher(seconds).matches() ? (long) (Double.parseDouble(seconds) * 1e9) : 0;
        if (nanos == 0) {
            throw Refusal.badRequest("the parameter timeout must be a number of seconds above zero, such as 30 or 0.5");
        }
        // Half the range leaves room for adding to it.
        return Duration.ofNanos(Math.min(nanos, Long.MAX_VALUE / 2));
    }

    private static RuntimeException whyReadOnly(RasqlException mistake, Exchange exchange) {
        if (!exchange.caller().may(AccessLevel.WRITE)) {
            return Refusal.of(
                    HttpStatus.FORBIDDEN, mistake.advise(exchange.caller().whyReadOnly()));
        }
        return mistake.advise(
                exchange.route().isPost()
                        ? "The request was sent with readonly=on."
                        : "GET only reads. Send the statement by POST.");
    }
}
