package io.tilefuse.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tilefuse.api.FileAccess;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.Settings;
import io.tilefuse.server.users.Account;
import io.tilefuse.server.users.PasswordHash;
import io.tilefuse.server.users.Role;
import io.tilefuse.server.users.Users;
import io.tilefuse.storage.location.Location;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.concurrent.Callable;

/** A server on a free loopback port with a database of its own, and ways to talk to it. */
final class RunningServer implements AutoCloseable {
    static final String PASSWORD = "sé:same";
    static final String BOUNDARY = "b0undary";
    static final String MULTIPART = "multipart/form-data; boundary=" + BOUNDARY;

    final Path dataFolder;
    final Database database;
    final Server server;
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    RunningServer(Path folder) throws IOException {
        this(folder, Settings.defaults(), ServerSettings.defaults());
    }

    RunningServer(Path folder, Settings engine, ServerSettings settings) throws IOException {
        this(folder, Location.of(folder.resolve("db")), engine, settings);
    }

    RunningServer(Path folder, Location location, Settings engine, ServerSettings settings) throws IOException {
        dataFolder = Files.createDirectories(folder.resolve("data"));
        database = Database.open(location, engine);
        server = Server.start(database, settings.withPort(0).withFileAccess(FileAccess.within(dataFolder)));
    }

    record Answer(HttpResponse<byte[]> response) {
        int status() {
            return response.statusCode();
        }

        byte[] bytes() {
            return response.body();
        }

        String text() {
            return new String(bytes(), UTF_8);
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse("(none)");
        }
    }

    /** A multipart body, with its parts in the order in which they are added. */
    static final class Parts {
        private final ByteArrayOutputStream body = new ByteArrayOutputStream();

        Parts field(String name, String value) {
            return part("name=\"" + name + "\"", value.getBytes(UTF_8));
        }

        Parts file(byte[] content) {
            return part("name=\"file\"; filename=\"f\"", content);
        }

        Parts part(String disposition, byte[] content) {
            body.writeBytes(("--" + BOUNDARY + "\r\nContent-Disposition: form-data; " + disposition + "\r\n\r\n")
                    .getBytes(UTF_8));
            body.writeBytes(content);
            body.writeBytes("\r\n".getBytes(UTF_8));
            return this;
        }

        byte[] end() {
            body.writeBytes(("--" + BOUNDARY + "--\r\n").getBytes(UTF_8));
            return body.toByteArray();
        }
    }

    static Parts query(String text) {
        return new Parts().field("query", text);
    }

    static String encoded(String query) {
        return "query=" + URLEncoder.encode(query, UTF_8);
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + path));
    }

    HttpRequest.Builder get(String query) {
        return request("/rasdaman/rasql?" + encoded(query));
    }

    Answer send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return new Answer(client.send(request.build(), BodyHandlers.ofByteArray()));
    }

    Answer post(String contentType, byte[] body) throws IOException, InterruptedException {
        return send(
                request("/rasdaman/rasql").header("Content-Type", contentType).POST(BodyPublishers.ofByteArray(body)));
    }

    /** A request that has yet to be sent, with one more header. */
    HttpRequest.Builder post(Parts parts, String header, String value) {
        return request("/rasdaman/rasql")
                .header("Content-Type", MULTIPART)
                .header(header, value)
                .POST(BodyPublishers.ofByteArray(parts.end()));
    }

    Answer postAs(String user, Parts parts) throws IOException, InterruptedException {
        return send(post(parts, "Authorization", basic(user)));
    }

    /** The password is {@link #PASSWORD}, under a hash that is quick to test. */
    void addUser(String name, Role role) {
        new Users(database).add(new Account(name, role, PasswordHash.of(PASSWORD, 1)), true);
    }

    static String basic(String user) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + PASSWORD).getBytes(UTF_8));
    }

    static HttpRequest.Builder as(String user, HttpRequest.Builder request) {
        return request.header("Authorization", basic(user));
    }

    /** The value of a series, as the user admin or nobody reads it, or NaN. */
    double metric(String series) throws IOException, InterruptedException {
        return send(as("admin", request("/metrics")))
                .text()
                .lines()
                .filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
                .findFirst()
                .orElse(Double.NaN);
    }

    static void await(Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plusSeconds(60);
        while (!condition.call()) {
            if (Instant.now().isAfter(deadline)) {
                throw new AssertionError("it never came about");
            }
            Thread.sleep(20);
        }
    }

    Answer post(Parts parts) throws IOException, InterruptedException {
        return post(MULTIPART, parts.end());
    }

    Answer post(String query) throws IOException, InterruptedException {
        return post(query(query));
    }

    /** Sends what an HTTP client would not, and reads until the server hangs up. */
    String exchange(String head) throws IOException {
        try (Socket socket = new Socket("127.0.0.1", server.port())) {
            socket.getOutputStream().write((head + "\r\nConnection: close\r\n\r\n").getBytes(ISO_8859_1));
            return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
        }
    }

    @Override
    public void close() {
        server.close();
        database.close();
    }
}
