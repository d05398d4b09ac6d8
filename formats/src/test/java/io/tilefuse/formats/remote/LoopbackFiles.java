package io.tilefuse.formats.remote;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** A web server that also lists its files as S3 does, two to a page, with the first folder as the bucket. */
final class LoopbackFiles implements AutoCloseable {
    record Asked(String url, String range, String authorization) {}

    final NavigableMap<String, byte[]> files = new ConcurrentSkipListMap<>();
    final Map<String, String> dates = new ConcurrentHashMap<>();
    final Map<String, HttpHandler> special = new ConcurrentHashMap<>();

    /** Each of these answers one request, before all else. */
    final Queue<HttpHandler> mishaps = new ConcurrentLinkedQueue<>();

    final List<Asked> asked = new CopyOnWriteArrayList<>();
    final AtomicLong sent = new AtomicLong();
    volatile boolean ignoresRanges;
    volatile boolean ignoresConditions;
    volatile int mostSent = Integer.MAX_VALUE;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    LoopbackFiles() {
        // Or each reply's body would wait 40 ms for its headers to be acknowledged.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 100);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            try (exchange) {
                asked.add(new Asked(
                        exchange.getRequestURI().toString(),
                        header(exchange, "Range"),
                        header(exchange, "Authorization")));
                HttpHandler usual =
                        special.getOrDefault(exchange.getRequestURI().getPath(), this::answer);
                Objects.requireNonNullElse(mishaps.poll(), usual).handle(exchange);
            }
        });
        server.start();
    }

    String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    static HttpHandler status(int status, String... headers) {
        return exchange -> {
            for (int n = 0; n < headers.length; n += 2) {
                exchange.getResponseHeaders().add(headers[n], headers[n + 1]);
            }
            exchange.sendResponseHeaders(status, -1);
        };
    }

    private static String header(HttpExchange exchange, String name) {
        return Objects.toString(exchange.getRequestHeaders().getFirst(name), "");
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String query = Objects.toString(exchange.getRequestURI().getRawQuery(), "");
        byte[] file = files.get(path);
        if (query.contains("list-type=2")) {
            send(exchange, 200, listing(path, query).getBytes(StandardCharsets.UTF_8));
        } else if (file == null) {
            status(404).handle(exchange);
        } else if (!ignoresConditions && !List.of("", tag(file)).contains(header(exchange, "If-Match"))) {
            status(412).handle(exchange);
        } else {
            exchange.getResponseHeaders().add("ETag", tag(file));
            if (dates.containsKey(path)) {
                exchange.getResponseHeaders().add("Last-Modified", dates.get(path));
            }
            sendRange(exchange, file);
        }
    }

    private void sendRange(HttpExchange exchange, byte[] file) throws IOException {
        if (ignoresRanges || file.length == 0) {
            send(exchange, ignoresRanges ? 200 : 416, file);
            return;
        }
        String[] ends = header(exchange, "Range").substring("bytes=".length()).split("-");
        int last = Integer.parseInt(ends[1]);
        int from = ends[0].isEmpty() ? Math.max(0, file.length - last) : Integer.parseInt(ends[0]);
        int to = from + Math.min(mostSent, (ends[0].isEmpty() ? file.length : Math.min(file.length, last + 1)) - from);
        exchange.getResponseHeaders().add("Content-Range", "bytes " + from + "-" + (to - 1) + "/" + file.length);
        send(exchange, 206, Arrays.copyOfRange(file, from, to));
    }

    private void send(HttpExchange exchange, int status, byte[] body) throws IOException {
        sent.addAndGet(body.length);
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
    }

    private static String tag(byte[] file) {
        return "\"" + Arrays.hashCode(file) + "\"";
    }

    private String listing(String bucket, String query) {
        Map<String, String> options = new HashMap<>();
        for (String pair : query.split("&")) {
            String[] parts = pair.split("=", 2);
            options.put(parts[0], URLDecoder.decode(parts[1], StandardCharsets.UTF_8));
        }
        String prefix = bucket + options.get("prefix");
        List<String> names = files.keySet().stream()
                .filter(path -> path.startsWith(prefix))
                .map(path -> path.indexOf('/', prefix.length()) < 0
                        ? path
                        : path.substring(0, path.indexOf('/', prefix.length()) + 1))
                .filter(path -> path.compareTo(options.getOrDefault("continuation-token", "")) > 0)
                .distinct()
                .toList();
        StringBuilder xml =
                new StringBuilder("<ListBucketResult><IsTruncated>" + (names.size() > 2) + "</IsTruncated>");
        for (String path : names.subList(0, Math.min(2, names.size()))) {
            String key = URLEncoder.encode(path.substring(bucket.length()), StandardCharsets.UTF_8);
            xml.append(
                    path.endsWith("/")
                            ? "<CommonPrefixes><Prefix>%s</Prefix></CommonPrefixes>".formatted(key)
                            : "<Contents><Key>%s</Key><ETag>%s</ETag><Size>%d</Size></Contents>"
                                    .formatted(
                                            key, tag(files.get(path)).replace("\"", "&quot;"), files.get(path).length));
        }
        return xml + (names.size() > 2 ? "<NextContinuationToken>" + names.get(1) + "</NextContinuationToken>" : "")
                + "<EncodingType>url</EncodingType></ListBucketResult>";
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
