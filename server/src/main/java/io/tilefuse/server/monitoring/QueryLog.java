package io.tilefuse.server.monitoring;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A line of JSON for each query, and for each refusal. Requests only queue their lines, so a log that is slow, full or
 * unread holds up no query: its lines are dropped, and counted.
 */
public final class QueryLog {
    private static final int MOST_QUEUED = 4096;
    // A terminal that shows the log must not take a query's characters as commands.
    private static final JsonFactory JSON =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private final OutputStream out;
    private final BlockingQueue<RequestOutcome> queue = new ArrayBlockingQueue<>(MOST_QUEUED);
    private final AtomicLong dropped = new AtomicLong();

    public QueryLog(OutputStream out) {
        this.out = out;
    }

    public void add(RequestOutcome outcome) {
        if ((outcome.route().isWork() || !outcome.problem().isEmpty()) && !queue.offer(outcome)) {
            dropped.incrementAndGet();
        }
    }

    long dropped() {
        return dropped.get();
    }

    /** Writes all that is queued, in one piece, so that other output cannot cut into a line. */
    public void flush() {
        List<RequestOutcome> outcomes = new ArrayList<>();
        if (queue.drainTo(outcomes) == 0) {
            return;
        }
        try {
            ByteArrayOutputStream lines = new ByteArrayOutputStream();
            for (RequestOutcome outcome : outcomes) {
                write(outcome, lines);
                lines.write('\n');
            }
            lines.writeTo(out);
            out.flush();
        } catch (IOException e) {
            dropped.addAndGet(outcomes.size());
        }
    }

    private static void write(RequestOutcome outcome, OutputStream line) throws IOException {
        try (JsonGenerator json = JSON.createGenerator(line)) {
            json.writeStartObject();
            json.writeStringField(
                    "time", outcome.time().truncatedTo(ChronoUnit.MILLIS).toString());
            json.writeStringField("id", outcome.id());
            json.writeStringField("client", outcome.client().getHostAddress());
            writeUnlessEmpty(json, "user", outcome.caller().name());
            writeUnlessEmpty(json, "origin", outcome.caller().site());
            json.writeStringField("route", outcome.route().toString());
            json.writeNumberField("status", outcome.status());
            json.writeNumberField("ms", BigDecimal.valueOf(outcome.elapsed().toNanos() / 1000, 3));
            json.writeNumberField("bytes", outcome.sentBytes());
            writeUnlessEmpty(json, "error", outcome.problem());
            writeUnlessEmpty(json, "query", outcome.statement());
            json.writeEndObject();
        }
    }

    private static void writeUnlessEmpty(JsonGenerator json, String name, String value) throws IOException {
        if (!value.isEmpty()) {
            json.writeStringField(name, value);
        }
    }
}
