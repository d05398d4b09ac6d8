package io.tilefuse.server.http;

import io.javalin.http.Context;
import io.tilefuse.api.Control;
import io.tilefuse.api.support.Credentials;
import java.time.Duration;
import java.util.Optional;

/** One request and its reply. An endpoint gets it when it has been let in and read to its end. */
public final class Exchange {
    private static final int MOST_DESCRIPTION = 1000;

    private final long start = System.nanoTime();
    private final long number;
    private final Route route;
    private final Context context;
    private final Form form;
    private final ClientConnection link;
    private final Reply reply;
    private final Control control = new Control();
    private volatile Caller caller = Caller.STRANGER;
    private volatile String id;
    private volatile String statement = "";
    private volatile Optional<Duration> timeLimit = Optional.empty();

    public Exchange(long number, Route route, Context context, Form form) {
        this.number = number;
        this.id = Long.toString(number);
        this.route = route;
        this.context = context;
        this.form = form;
        this.link = new ClientConnection(context);
        this.reply = new Reply(context, link);
    }

    /** For the request's path and headers. The answer goes to the {@link #reply}. */
    public Context context() {
        return context;
    }

    public Form form() {
        return form;
    }

    public Reply reply() {
        return reply;
    }

    /** Is cancelled when nobody wants the answer any more. */
    public Control control() {
        return control;
    }

    public Caller caller() {
        return caller;
    }

    public Route route() {
        return route;
    }

    public ClientConnection link() {
        return link;
    }

    /** Counts the server's requests. */
    public long number() {
        return number;
    }

    /** The name that the client gave, which others may share, or else the number. */
    public String id() {
        return id;
    }

    /** The start of the statement that the request runs, or empty if it runs none. */
    public String statement() {
        return statement;
    }

    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    public boolean isOverdue() {
        return timeLimit.filter(limit -> elapsed().compareTo(limit) > 0).isPresent();
    }

    public void identify(Caller sender) {
        caller = sender;
    }

    public void name(String given) {
        id = given;
    }

    /** Says what is about to run, and for how long from now it may. */
    public void runs(String text, Optional<Duration> limit) {
        String shown = Credentials.hiddenIn(text);
        statement = shown.length() <= MOST_DESCRIPTION ? shown : shown.substring(0, MOST_DESCRIPTION) + "...";
        timeLimit = limit.map(elapsed()::plus);
    }
}
