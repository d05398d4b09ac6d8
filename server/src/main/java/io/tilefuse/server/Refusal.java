package io.tilefuse.server;

import io.javalin.http.HttpStatus;

/** A request that gets no result. The message is the answer's body, so it says what is wrong and how to mend it. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final HttpStatus status;
    private final String text;

    Refusal(HttpStatus status, String text) {
        super(text, null, false, false);
        this.status = status;
        this.text = text;
    }

    static Refusal badRequest(String text) {
        return new Refusal(HttpStatus.BAD_REQUEST, text);
    }

    HttpStatus status() {
        return status;
    }

    @Override
    public String getMessage() {
        return text;
    }
}
