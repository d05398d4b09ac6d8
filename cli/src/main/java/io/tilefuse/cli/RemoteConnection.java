package io.tilefuse.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tilefuse.api.Result;
import io.tilefuse.server.Protocol;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Runs statements on a server, over its HTTP endpoint. Files and results both stream. */
final class RemoteConnection implements Connection {
    private static final int OK = 200;
    private static final Duration HEALTH_TIMEOUT = Duration.ofSeconds(10);

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI address;

    /** Fails unless a server answers there. It never falls back on a folder, which would be another database. */
    RemoteConnection(String host, int port) {
        address = address(host, port);
        if (!isHealthy()) {
            throw new Failure("no Tilefuse server answers at " + address.getAuthority()
                    + "\n  Start one with rasql serve, or leave out --server and --port to open a folder directly.");
        }
    }

    static URI address(String host, int port) {
        try {
            if (port < 1 || port > 0xffff) {
                throw new Failure("there is no port " + port);
            }
            return new URI("http", null, host, port, "/", null, null);
        } catch (URISyntaxException e) {
            throw new Failure(host + " is not a host's name or address");
        }
    }

    @Override
    public String place() {
        return address.getAuthority();
    }

    @Override
    public Result execute(Submission submission) {
        String boundary = UUID.randomUUID().toString();
        HttpRequest request = HttpRequest.newBuilder(address.resolve(Protocol.QUERY_PATH))
                .header("Content-Type", "multipart/form-data; boundary=" + boundary)
                .header("Accept", Protocol.MULTIPART)
                .POST(form(submission, boundary))
                .build();
        try {
            HttpResponse<InputStream> response = send(request, BodyHandlers.ofInputStream());
            if (response.statusCode() == OK) {
                return new RemoteResult(response.headers(), response.body());
            }
            try (InputStream message = response.body()) {
                throw new Failure(new String(message.readAllBytes(), UTF_8).stripTrailing());
            }
        } catch (IOException e) {
            throw Failure.cannot("get an answer from " + place(), e);
        }
    }

    @Override
    public void close() {
        // Java 17's client has nothing to close: its connections end with it.
    }

    private boolean isHealthy() {
        HttpRequest request = HttpRequest.newBuilder(address.resolve(Protocol.HEALTH_PATH))
                .timeout(HEALTH_TIMEOUT)
                .build();
        try {
            return send(request, BodyHandlers.discarding()).statusCode() == OK;
        } catch (IOException e) {
            return false;
        }
    }

    private <T> HttpResponse<T> send(HttpRequest request, BodyHandler<T> handler) throws IOException {
        try {
            return client.send(request, handler);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("interrupted");
        }
    }

    private static BodyPublisher form(Submission submission, String boundary) {
        Map<String, String> parameters = new LinkedHashMap<>();
        parameters.put(Protocol.QUERY, submission.text());
        parameters.put(Protocol.ENGINE, submission.engine().toString());
        parameters.put(Protocol.FORMATTED, submission.formatted() ? "on" : "off");
        submission.cells().ifPresent(cells -> {
            parameters.put(Protocol.FILE_DOMAIN, cells.domain());
            parameters.put(Protocol.FILE_TYPE, cells.arrayType());
        });
        List<BodyPublisher> parts = new ArrayList<>();
        parameters.forEach((name, value) -> parts.add(part(boundary, name, BodyPublishers.ofString(value))));
        for (Path file : submission.files()) {
            parts.add(part(boundary, Protocol.FILE, BodyPublishers.ofInputStream(() -> open(file))));
        }
        parts.add(BodyPublishers.ofString("--" + boundary + "--\r\n"));
        return BodyPublishers.concat(parts.toArray(BodyPublisher[]::new));
    }

    private static BodyPublisher part(String boundary, String name, BodyPublisher content) {
        String head = "--" + boundary + "\r\nContent-Disposition: form-data; name=\"" + name + "\"\r\n\r\n";
        return BodyPublishers.concat(BodyPublishers.ofString(head), content, BodyPublishers.ofString("\r\n"));
    }

    private static InputStream open(Path file) {
        try {
            return Files.newInputStream(file);
        } catch (IOException e) {
            throw Failure.cannot("read " + file, e);
        }
    }
}
