package io.tilefuse.cli.serve;

import io.tilefuse.cli.terminal.Amounts;
import io.tilefuse.engine.Settings;
import io.tilefuse.server.ServerSettings;
import java.time.Duration;
import java.util.function.Supplier;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of {@code rasql serve} that bound memory, time and sizes. {@code docs/operating.md} gives their defaults. */
public final class LimitOptions {
    private Settings engine = Settings.defaults().withTimeLimit(Duration.ofHours(1));
    private ServerSettings server = ServerSettings.defaults();

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command = CommandSpec.create();

    public Settings engine() {
        return engine;
    }

    public ServerSettings server() {
        return server;
    }

    @Option(
            names = "--threads",
            order = 20,
            paramLabel = "N",
            description = "Threads that compute. Default: one for each processor.")
    void threads(String count) {
        engine = set("--threads", count, () -> engine.withThreads(Amounts.count(count)));
    }

    @Option(
            names = "--cache",
            order = 21,
            paramLabel = "SIZE",
            description = "Memory for tiles, such as 2G. Default: a third of the heap.")
    void cache(String size) {
        engine = set("--cache", size, () -> engine.withCacheBytes(Amounts.size(size)));
    }

    @Option(
            names = "--reuse-memory",
            order = 21,
            paramLabel = "SIZE",
            description = "Memory for results that later queries may reuse. Default: a twelfth of the heap.")
    void reuseMemory(String size) {
        engine = set("--reuse-memory", size, () -> engine.withReuseBytes(Amounts.size(size)));
    }

    @Option(
            names = "--work-memory",
            order = 22,
            paramLabel = "SIZE",
            description = "Memory for all queries. Default: a third of the heap.")
    void workMemory(String size) {
        engine = set("--work-memory", size, () -> engine.withWorkBytes(Amounts.size(size)));
    }

    @Option(
            names = "--query-memory",
            order = 23,
            paramLabel = "SIZE",
            description = "Memory for one query's intermediate arrays. Default: an eighth of the heap, up to 512M.")
    void queryMemory(String size) {
        engine = set("--query-memory", size, () -> engine.withQueryBytes(Amounts.size(size)));
    }

    @Option(
            names = "--queue",
            order = 24,
            paramLabel = "N",
            description = "Queries that may wait for memory. Default: 128.")
    void queue(String count) {
        engine = set("--queue", count, () -> engine.withQueueLength(Amounts.count(count)));
    }

    @Option(
            names = "--max-requests",
            order = 25,
            paramLabel = "N",
            description = "Requests under way. Default: one for each 2M of heap, from 64 to 1024.")
    void maxRequests(String count) {
        server = set("--max-requests", count, () -> server.withMaxRequests(Amounts.count(count)));
    }

    @Option(
            names = "--max-transactions",
            order = 26,
            paramLabel = "N",
            description = "Open transactions of each user. Default: 1000.")
    void maxTransactions(String count) {
        server = set("--max-transactions", count, () -> server.withMaxTransactions(Amounts.count(count)));
    }

    @Option(
            names = "--max-failed-logins",
            order = 27,
            paramLabel = "N",
            description = "Wrong passwords in a minute, for one name from one address. Default: 10.")
    void maxFailedLogins(String count) {
        server = set("--max-failed-logins", count, () -> server.withMaxFailedLogins(Amounts.count(count)));
    }

    @Option(names = "--max-upload", order = 28, paramLabel = "SIZE", description = "A request's body. Default: 64G.")
    void maxUpload(String size) {
        server = set("--max-upload", size, () -> server.withMaxUploadBytes(Amounts.size(size)));
    }

    @Option(
            names = "--max-query-length",
            order = 29,
            paramLabel = "SIZE",
            description = "Characters in a query. Default: a 32nd of the heap, up to 64M.")
    void maxQueryLength(String size) {
        engine = set("--max-query-length", size, () -> engine.withMaxQueryLength(Amounts.narrow(Amounts.size(size))));
    }

    @Option(
            names = "--max-tokens",
            order = 30,
            paramLabel = "N",
            description = "Words and signs in a query. Default: by the heap.")
    void maxTokens(String count) {
        engine = set("--max-tokens", count, () -> engine.withMaxTokens(Amounts.count(count)));
    }

    @Option(names = "--max-nesting", order = 31, paramLabel = "N", description = "Brackets within brackets.")
    void maxNesting(String count) {
        engine = set("--max-nesting", count, () -> engine.withMaxNesting(Amounts.count(count)));
    }

    @Option(names = "--max-depth", order = 32, paramLabel = "N", description = "Operations in a chain.")
    void maxDepth(String count) {
        engine = set("--max-depth", count, () -> engine.withMaxDepth(Amounts.count(count)));
    }

    @Option(
            names = "--max-result-cells",
            order = 33,
            paramLabel = "N",
            description = "Cells in one result. Default: 1e11.")
    void maxResultCells(String count) {
        engine = set("--max-result-cells", count, () -> engine.withMaxResultCells(Amounts.whole(count)));
    }

    @Option(
            names = "--time-limit",
            order = 34,
            paramLabel = "TIME",
            description = "For one query, such as 30s, 5m or 24h. Default: 1h.")
    void timeLimit(String time) {
        engine = set("--time-limit", time, () -> engine.withTimeLimit(Amounts.time(time)));
    }

    @Option(
            names = "--transaction-timeout",
            order = 35,
            paramLabel = "TIME",
            description = "Rolls back a transaction that is idle for so long. Default: 5m.")
    void transactionTimeout(String time) {
        engine = set("--transaction-timeout", time, () -> engine.withTransactionTimeout(Amounts.time(time)));
    }

    @Option(
            names = "--idle-timeout",
            order = 36,
            paramLabel = "TIME",
            description = "Closes a connection that neither sends nor reads. Default: 5m.")
    void idleTimeout(String time) {
        server = set("--idle-timeout", time, () -> server.withIdleTimeout(Amounts.time(time)));
    }

    @Option(
            names = "--stop-timeout",
            order = 37,
            paramLabel = "TIME",
            description = "How long queries may go on after SIGTERM. Default: 10s.")
    void stopTimeout(String time) {
        server = set("--stop-timeout", time, () -> server.withStopTimeout(Amounts.time(time)));
    }

    private <T> T set(String option, String value, Supplier<T> change) {
        try {
            return change.get();
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), option + " " + value + ": " + e.getMessage());
        }
    }
}
