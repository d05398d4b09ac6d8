package io.tilefuse.client;

import io.tilefuse.api.Control;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.ServerException;
import io.tilefuse.api.TilefuseException;
import io.tilefuse.api.support.Daemons;
import io.tilefuse.protocol.Protocol;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Ties a request's {@link Control} to its query on the server, from when it is sent until its result is closed. */
final class RemoteQuery {
    private static final Duration RETRY = Duration.ofMillis(50);
    private static final Pattern PROGRESS = Pattern.compile("\"progress\":\\s*([-+.\\deE]+)");

    private final RemoteDatabase database;
    private final String id;
    private final Control control;
    private final Optional<Duration> timeLimit;
    private final long started = System.nanoTime();
    private volatile boolean ended;

    RemoteQuery(RemoteDatabase database, Request request) {
        this.database = database;
        this.id = request.id().orElseGet(() -> UUID.randomUUID().toString());
        this.control = request.control().orElseGet(Control::new);
        this.timeLimit = request.timeLimit();
        control.reportFrom(this::progress);
        control.onCancel(() -> {
            if (!ended) {
                Daemons.start("tilefuse-cancel", this::cancel);
            }
        });
    }

    void describeIn(HttpCall call) {
        if (control.isCancelled()) {
            throw cancelled();
        }
        call.with(Protocol.ID, id).withControl(control);
        timeLimit.ifPresent(limit -> call.with(
                Protocol.TIMEOUT, BigDecimal.valueOf(limit.toMillis(), 3).toPlainString()));
    }

    void end() {
        ended = true;
    }

    /** A server that has begun to answer can tell of a failure only by breaking off. These two reasons are known here. */
    RuntimeException brokeOff(IOException cause) {
        if (control.isCancelled()) {
            return cancelled();
        }
        return timeLimit
                        .filter(limit -> System.nanoTime() - started >= limit.toNanos())
                        .isPresent()
                ? ErrorCode.TIME_LIMIT.error("the statement ran past its time limit")
                : ServerException.brokeOff(cause);
    }

    private static RasqlException cancelled() {
        return ErrorCode.CANCELLED.error("the statement was cancelled");
    }

    /** The wish may overtake the query, so it is repeated until the server knows the id. */
    private void cancel() {
        while (!ended) {
            try {
                String path = Protocol.QUERIES_PATH + "/" + URLEncoder.encode(id, StandardCharsets.UTF_8);
                database.send(HttpCall.delete(path).withPatience(RemoteDatabase.PATIENCE))
                        .close();
                return;
            } catch (TilefuseException notYet) {
                LockSupport.parkNanos(RETRY.toNanos());
            }
        }
    }

    private double progress() {
        if (ended) {
            return 1;
        }
        try (Response list = database.send(HttpCall.get(Protocol.QUERIES_PATH).withPatience(RemoteDatabase.PATIENCE))) {
            // Within JSON's strings each quote has a backslash, so no query's text can pass for a key.
            String json = list.text();
            int entry = json.indexOf("\"id\":\"" + id + "\"");
            Matcher progress = PROGRESS.matcher(json);
            return entry >= 0 && progress.find(entry) ? Double.parseDouble(progress.group(1)) : 0;
        } catch (TilefuseException unknown) {
            return 0;
        }
    }
}
