package io.tilefuse.server.http;

import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.StorageException;
import io.tilefuse.protocol.Protocol;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A request that gets no result. The message is the answer's body, so it says what is wrong and how to mend it. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final Logger LOG = LoggerFactory.getLogger(Refusal.class);

    private final HttpStatus status;
    private final String text;
    private final LinkedHashMap<String, String> headers = new LinkedHashMap<>();
    private String mediaType = Reply.PLAIN_TEXT;
    private String body;

    public Refusal(HttpStatus status, String text) {
        super(text, null, false, false);
        this.status = status;
        this.text = text;
        this.body = text + "\n";
    }

    public static Refusal badRequest(String text) {
        return new Refusal(HttpStatus.BAD_REQUEST, text);
    }

    public static Refusal busy(String reason) {
        return of(ErrorCode.BUSY.error("%s", reason).advise("Nothing was changed. Try again in a moment."));
    }

    public static Refusal of(HttpStatus status, RasqlException mistake) {
        return new Refusal(status, mistake.getMessage()).with(Protocol.ERROR_HEADER, mistake.number());
    }

    /** What a client is told of a failure. Only a fault of ours, or a full server, is a 5xx. */
    public static Refusal of(Throwable failure) {
        if (failure instanceof Refusal refusal) {
            return refusal;
        }
        if (failure instanceof RasqlException mistake) {
            if (mistake.number() == ErrorCode.BUSY.number()) {
                return of(HttpStatus.SERVICE_UNAVAILABLE, mistake).with(Header.RETRY_AFTER, 1);
            }
            // A time limit is no 408, which clients take as leave to send the request again.
            return of(
                    mistake.number() == ErrorCode.CONFLICT.number() ? HttpStatus.CONFLICT : HttpStatus.BAD_REQUEST,
                    mistake);
        }
        LOG.error("A request failed", failure);
        boolean fitForUsers = failure instanceof StorageException || failure instanceof UncheckedIOException;
        return new Refusal(
                HttpStatus.INTERNAL_SERVER_ERROR,
                fitForUsers
                        ? String.valueOf(failure.getMessage())
                        : "Tilefuse failed with " + failure.getClass().getSimpleName()
                                + ". The server's log has the details.");
    }

    public Refusal with(String header, Object value) {
        headers.put(header, value.toString());
        return this;
    }

    /** Has the client told in a document. The log keeps the plain message. */
    public Refusal worded(String documentType, String document) {
        mediaType = documentType;
        body = document;
        return this;
    }

    String mediaType() {
        return mediaType;
    }

    String body() {
        return body;
    }

    public HttpStatus status() {
        return status;
    }

    Map<String, String> headers() {
        return headers;
    }

    @Override
    public String getMessage() {
        return text;
    }
}
