package io.tilefuse.server.endpoints;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import io.tilefuse.engine.Database;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.http.Caller;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Refusal;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Keeps sessions from one request to the next, for as long as they are in a transaction. Each has an id that cannot be
 * guessed, and answers only to the caller who began it.
 */
public final class Transactions implements AutoCloseable {
    private static final int POLL_MILLIS = 100;

    private final Database database;
    private final int mostPerUser;
    private final Map<String, Open> open = new ConcurrentHashMap<>();

    /** What is done with a result, while its transaction counts as in use. */
    interface Reading {
        void read(Result result) throws IOException;
    }

    private static final class Open {
        final String id = UUID.randomUUID().toString();
        final Session session;
        final Caller owner;
        final ReentrantLock turn = new ReentrantLock(true);
        final AtomicInteger requests = new AtomicInteger();
        volatile long lastUsed = System.nanoTime();

        Open(Session session, Caller owner) {
            this.session = session;
            this.owner = owner;
        }
    }

    public Transactions(Database database, int mostPerUser) {
        this.database = database;
        this.mostPerUser = mostPerUser;
    }

    /** Runs a statement in the transaction that the exchange names, or else in a new session. */
    void run(Exchange exchange, Request request, Reading reading) throws IOException {
        Optional<String> id = exchange.form().get(Protocol.TRANSACTION);
        if (id.isPresent()) {
            resume(find(id.get(), exchange), exchange, request, reading);
            return;
        }
        // A session that is in no transaction holds nothing, and needs no closing.
        Session session = database.session();
        try (Result result = session.execute(request)) {
            if (session.inTransaction()) {
                keep(session, exchange);
            }
            reading.read(result);
        }
    }

    /** Tells the client that its transaction goes on, even if this request fails before its statement runs. */
    void acknowledge(Exchange exchange) {
        exchange.form()
                .get(Protocol.TRANSACTION)
                .ifPresent(id -> exchange.reply().lastingHeader(Protocol.TRANSACTION_HEADER, find(id, exchange).id));
    }

    public int count() {
        return open.size();
    }

    /** Forgets the transactions that the engine rolled back a while ago, and whose clients have not asked since. */
    public void sweep() {
        long patience = 2 * database.runner().settings().transactionTimeout().toNanos();
        for (Open transaction : open.values()) {
            if (transaction.requests.get() == 0 && System.nanoTime() - transaction.lastUsed > patience) {
                end(transaction);
            }
        }
    }

    @Override
    public void close() {
        open.values().forEach(this::end);
    }

    private synchronized void keep(Session session, Exchange exchange) {
        Caller caller = exchange.caller();
        try {
            requirePost(exchange);
            if (open.values().stream()
                            .filter(other -> other.owner.name().equals(caller.name()))
                            .count()
                    >= mostPerUser) {
                throw Refusal.busy(
                        "this user has " + mostPerUser + " open transactions, which is the limit (--max-transactions)");
            }
        } catch (Refusal refusal) {
            session.close();
            throw refusal;
        }
        Open transaction = new Open(session, caller);
        open.put(transaction.id, transaction);
        exchange.reply().lastingHeader(Protocol.TRANSACTION_HEADER, transaction.id);
    }

    private Open find(String id, Exchange exchange) {
        Open transaction = open.get(id);
        if (transaction == null || !transaction.owner.equals(exchange.caller())) {
            throw unknown();
        }
        return transaction;
    }

    private void resume(Open transaction, Exchange exchange, Request request, Reading reading) throws IOException {
        requirePost(exchange);
        transaction.requests.incrementAndGet();
        try (Result result = executeInTurn(transaction, exchange, request)) {
            reading.read(result);
        } finally {
            transaction.lastUsed = System.nanoTime();
            transaction.requests.decrementAndGet();
        }
    }

    private Result executeInTurn(Open transaction, Exchange exchange, Request request) {
        awaitTurn(transaction, exchange);
        try {
            // The statement before may have ended the transaction. This one must not then commit by itself.
            if (!transaction.session.inTransaction()) {
                throw unknown();
            }
            return transaction.session.execute(request);
        } finally {
            if (!transaction.session.inTransaction()) {
                open.remove(transaction.id);
                exchange.reply().dropLastingHeader(Protocol.TRANSACTION_HEADER);
            }
            transaction.turn.unlock();
        }
    }

    private static void awaitTurn(Open transaction, Exchange exchange) {
        try {
            while (!transaction.turn.tryLock(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                if (exchange.control().isCancelled() || exchange.isOverdue()) {
                    ErrorCode reason = exchange.isOverdue() ? ErrorCode.TIME_LIMIT : ErrorCode.CANCELLED;
                    throw reason.error("the statement was stopped while it waited for another of its transaction");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Refusal.busy("the server is stopping");
        }
    }

    private void end(Open transaction) {
        open.remove(transaction.id);
        transaction.session.close();
    }

    /** A commit writes, though it is not a statement that writes. */
    private static void requirePost(Exchange exchange) {
        if (!exchange.route().isPost()) {
            throw ErrorCode.READ_ONLY
                    .error("GET can take no part in a transaction")
                    .advise("Send the statement by POST.");
        }
    }

    private static RasqlException unknown() {
        return ErrorCode.TRANSACTION_EXPIRED
                .error(
                        "you have no open transaction with this id: it has ended or timed out, or the server has restarted")
                .advise("Unless you committed it, it has changed nothing. Run it again from begin.");
    }
}
