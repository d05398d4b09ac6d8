package io.tilefuse.server.monitoring;

import io.javalin.http.Header;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.ClassLoaderMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.tilefuse.engine.Runner;
import io.tilefuse.server.http.Endpoint;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Traffic;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The server's figures, in Prometheus's text format. No label holds a client's text, so their number is bounded. */
public final class Metrics implements Endpoint {
    private static final String MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8";
    private static final Duration[] BUCKETS = LongStream.of(1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<Series, Timer> timers = new ConcurrentHashMap<>();
    private final Counter sentBytes = Counter.builder("tilefuse.sent.bytes")
            .description("Bytes of answers")
            .register(registry);

    private record Series(String method, String path, int status) {}

    public Metrics(Runner runner, Traffic traffic, Supplier<Number> openTransactions, QueryLog log) {
        gauge("requests.open", "Requests that hold one of the server's seats", traffic::count);
        gauge("transactions.open", "Transactions that no client has ended", openTransactions);
        gauge("queries.running", "Statements at work", () -> runner.load().running());
        gauge(
                "queries.waiting",
                "Statements that wait for memory",
                () -> runner.load().waiting());
        gauge(
                "memory.reserved.bytes",
                "Memory granted to statements",
                () -> runner.load().reservedBytes());
        gauge(
                "memory.limit.bytes",
                "Memory for all statements",
                () -> runner.load().workBytes());
        counter("queries.started", "Statements begun", runner, of -> of.load().started());
        counter(
                "queries.refused",
                "Statements that found the queue full",
                runner,
                of -> of.load().refused());
        counter(
                "queries.cancelled",
                "Statements cancelled or left by their clients",
                runner,
                of -> of.load().cancelled());
        counter(
                "queries.timed.out",
                "Statements that ran out of time",
                runner,
                of -> of.load().timedOut());
        gauge(
                "reuse.bytes",
                "Memory that cached results take",
                () -> runner.reuse().bytes());
        gauge(
                "reuse.limit.bytes",
                "Memory for cached results",
                () -> runner.reuse().budgetBytes());
        gauge(
                "reuse.pieces",
                "Pieces of results in the cache",
                () -> runner.reuse().pieces());
        counter(
                "reuse.evictions",
                "Pieces that had to make room",
                runner,
                of -> of.reuse().evictions());
        counter(
                "reuse.reused.points",
                "Points taken from the cache",
                runner,
                of -> of.reuse().reusedPoints());
        counter(
                "reuse.awaited.points",
                "Reused points that another statement was still computing",
                runner,
                of -> of.reuse().awaitedPoints());
        counter(
                "reuse.computed.points",
                "Points that the cache did not have",
                runner,
                of -> of.reuse().computedPoints());
        counter("tiles.read", "Stored tiles that were read past the cache", runner, Runner::tilesRead);
        counter("log.dropped", "Lines that the query log could not take", log, QueryLog::dropped);
        Stream.of(
                        new JvmMemoryMetrics(),
                        new ClassLoaderMetrics(),
                        new JvmThreadMetrics(),
                        new ProcessorMetrics(),
                        new FileDescriptorMetrics(),
                        new UptimeMetrics())
                .forEach(binder -> binder.bindTo(registry));
    }

    /** Adds the figures of a database's folder. */
    public void watch(Path folder) {
        File files = folder.toFile();
        gauge(
                "database.bytes",
                "The size of the database's files",
                () -> Stream.of(Objects.requireNonNullElse(files.listFiles(), new File[0]))
                        .mapToLong(File::length)
                        .sum());
        gauge("disk.free.bytes", "Room left for the database", files::getUsableSpace);
    }

    public void add(RequestOutcome outcome) {
        Series series =
                new Series(outcome.route().method().name(), outcome.route().path(), outcome.status());
        timers.computeIfAbsent(series, this::timer).record(outcome.elapsed());
        sentBytes.increment((double) outcome.sentBytes());
    }

    @Override
    public void answer(Exchange exchange) throws IOException {
        exchange.reply().header(Header.CONTENT_TYPE, MEDIA_TYPE);
        registry.scrape(exchange.reply());
    }

    private Timer timer(Series series) {
        return Timer.builder("tilefuse.requests")
                .description("From a request's headers to the end of its answer")
                .tags("method", series.method(), "route", series.path(), "status", Integer.toString(series.status()))
                .serviceLevelObjectives(BUCKETS)
                .register(registry);
    }

    private void gauge(String name, String meaning, Supplier<Number> value) {
        Gauge.builder("tilefuse." + name, value).description(meaning).register(registry);
    }

    private <T> void counter(String name, String meaning, T source, ToLongFunction<T> value) {
        FunctionCounter.builder("tilefuse." + name, source, of -> (double) value.applyAsLong(of))
                .description(meaning)
                .register(registry);
    }
}
