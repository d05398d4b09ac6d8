package io.tilefuse.server;

import io.javalin.http.Context;
import io.tilefuse.api.Control;
import java.time.Duration;
import java.util.Optional;

/** One request and its reply. An endpoint gets it when it has been let in and read to its end. */
final class Exchange {
    private static final int MOST_DESCRIPTION = 1000;

    private final long start = System.nanoTime();
    private final long number;
    private final Route route;
    private final Context context;
    private final Form form;
    private final Link link;
    private final Reply reply;
    private final Control control = new Control();
    private volatile Caller caller = Caller.STRANGER;
    private volatile String id;
    private volatile String statement = "";
    private volatile Optional<Duration> timeLimit = Optional.empty();

    Exchange(long number, Route route, Context context, Form form) {
        this.number = number;
        this.id = Long.toString(number);
        this.route = route;
        this.context = context;
        this.form = form;
        this.link = new Link(context);
        this.reply = new Reply(context, link);
    }

    /** For the request's path and headers. The answer goes to the {@link #reply}. */
    Context context() {
        return context;
    }

    Form form() {
        return form;
    }

    Reply reply() {
        return reply;
    }

    /** Is cancelled when nobody wants the answer any more. */
    Control control() {
        return control;
    }

    Caller caller() {
        return caller;
    }

    Route route() {
        return route;
    }

    Link link() {
        return link;
    }

    /** Counts the server's requests. */
    long number() {
        return number;
    }

    /** The name that the client gave, which others may share, or else the number. */
    String id() {
        return id;
    }

    /** The start of the statement that the request runs, or empty if it runs none. */
    String statement() {
        return statement;
    }

    Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    boolean isOverdue() {
        return timeLimit.filter(limit -> elapsed().compareTo(limit) > 0).isPresent();
    }

    void identify(Caller sender) {
        caller = sender;
    }

    void name(String given) {
        id = given;
    }

    /** Says what is about to run, and for how long from now it may. */
    void runs(String text, Optional<Duration> limit) {
        statement = text.length() <= MOST_DESCRIPTION ? text : text.substring(0, MOST_DESCRIPTION) + "...";
        timeLimit = limit.map(elapsed()::plus);
    }
}
