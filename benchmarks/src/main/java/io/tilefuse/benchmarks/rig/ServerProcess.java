package io.tilefuse.benchmarks.rig;

import io.tilefuse.api.Engine;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;

/** {@code rasql serve} in a process of its own, on a free loopback port, and a client for it. */
public final class ServerProcess implements AutoCloseable {
    private static final String BOUNDARY = "tilefuse-benchmark-3f9c1d7e5b2a";

    private static final int SMALL_BUFFER_BYTES = 1024;
    private static final int BUFFER_BYTES = 256 * 1024;

    private final Process process;
    private final String endpoint;

    private ServerProcess(Process process, String endpoint) {
        this.process = process;
        this.endpoint = endpoint;
    }

    static ServerProcess start(Path launcher, Path database, String javaOptions) throws IOException {
        ProcessBuilder command = new ProcessBuilder(
                        launcher.toString(), "serve", "--db", database.toString(), "--port", "0", "--log", "/dev/null")
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().merge("JAVA_OPTS", javaOptions, (given, added) -> given + " " + added);
        Process process = command.start();
        String greeting = process.inputReader(StandardCharsets.UTF_8).readLine();
        if (greeting == null) {
            throw new IOException("the server did not start");
        }
        return new ServerProcess(process, greeting.substring(greeting.lastIndexOf(' ') + 1));
    }

    public void ask(CheckedQuery question, Engine engine) {
        question.check(query(question.query(), engine));
    }

    public Analysis analyze(CheckedQuery question, Engine engine) {
        return new Analysis(query(Analysis.of(question.query()), engine));
    }

    /** Runs a statement whose {@code $1} is these raw cells. */
    public void upload(String statement, byte[] cells, String domain, String arrayType) {
        upload(statement, new ByteArrayInputStream(cells), cells.length, domain, arrayType);
    }

    public void upload(String statement, InputStream cells, long length, String domain, String arrayType) {
        String head = part("query")
                + statement
                + part("mdddomain")
                + domain
                + part("mddtype")
                + arrayType
                + part("file\"; filename=\"cells");
        byte[] before = utf8(head.stripLeading());
        byte[] after = utf8("\r\n--" + BOUNDARY + "--\r\n");
        InputStream body = new SequenceInputStream(Collections.enumeration(
                List.of(new ByteArrayInputStream(before), cells, new ByteArrayInputStream(after))));
        post(
                "multipart/form-data; boundary=" + BOUNDARY,
                body,
                before.length + length + after.length,
                OutputStream.nullOutputStream());
    }

    private static String part(String name) {
        return "\r\n--" + BOUNDARY + "\r\nContent-Disposition: form-data; name=\"" + name + "\"\r\n\r\n";
    }

    public String query(String statement, Engine engine) {
        ByteArrayOutputStream answer = new ByteArrayOutputStream();
        query(statement, engine, answer);
        return answer.toString(StandardCharsets.UTF_8);
    }

    public void download(String statement, OutputStream answer) {
        query(statement, Engine.AUTO, answer);
    }

    private void query(String statement, Engine engine, OutputStream answer) {
        byte[] form =
                utf8("reuse=off&engine=" + engine + "&query=" + URLEncoder.encode(statement, StandardCharsets.UTF_8));
        post("application/x-www-form-urlencoded", new ByteArrayInputStream(form), form.length, answer);
    }

    public String jdbcUrl() {
        return "jdbc:tilefuse://" + URI.create(endpoint).getAuthority();
    }

    /** The JDK's older client has no threads of its own, and so leaves the processors to the server. */
    private void post(String mediaType, InputStream body, long length, OutputStream answer) {
        try {
            HttpURLConnection http =
                    (HttpURLConnection) URI.create(endpoint).toURL().openConnection(Proxy.NO_PROXY);
            http.setDoOutput(true);
            http.setRequestProperty("Content-Type", mediaType);
            http.setFixedLengthStreamingMode(length);
            try (OutputStream out = http.getOutputStream()) {
                copy(body, out);
            }
            if (http.getResponseCode() != HttpURLConnection.HTTP_OK) {
                throw new IllegalStateException(
                        new String(http.getErrorStream().readAllBytes(), StandardCharsets.UTF_8));
            }
            try (InputStream in = http.getInputStream()) {
                copy(in, answer);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Copies in large pieces. A short text, whose query is being timed, does not pay for a large buffer. */
    public static void copy(InputStream in, OutputStream out) throws IOException {
        byte[] buffer = new byte[SMALL_BUFFER_BYTES];
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            out.write(buffer, 0, count);
            if (count == SMALL_BUFFER_BYTES && buffer.length < BUFFER_BYTES) {
                buffer = new byte[BUFFER_BYTES];
            }
        }
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
