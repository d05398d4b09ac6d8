package io.tilefuse.benchmarks.rig;

import io.tilefuse.model.Engine;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;

/** {@code rasql serve} in a process of its own, on a free loopback port, and a client for it. */
public final class Served implements AutoCloseable {
    private static final String BOUNDARY = "tilefuse-benchmark-3f9c1d7e5b2a";

    private final Process process;
    private final String endpoint;

    private Served(Process process, String endpoint) {
        this.process = process;
        this.endpoint = endpoint;
    }

    static Served start(Path launcher, Path database) throws IOException {
        Process process = new ProcessBuilder(
                        launcher.toString(), "serve", "--db", database.toString(), "--port", "0", "--log", "/dev/null")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String greeting = process.inputReader(StandardCharsets.UTF_8).readLine();
        if (greeting == null) {
            throw new IOException("the server did not start");
        }
        return new Served(process, greeting.substring(greeting.lastIndexOf(' ') + 1));
    }

    public void ask(Question question, Engine engine) {
        question.check(query(question.query(), engine));
    }

    public Analysis analyze(Question question, Engine engine) {
        return new Analysis(query(Analysis.of(question.query()), engine));
    }

    /** Runs a statement whose {@code $1} is these raw cells. */
    public void upload(String statement, byte[] cells, String domain, String arrayType) {
        String head = part("query")
                + statement
                + part("mdddomain")
                + domain
                + part("mddtype")
                + arrayType
                + part("file\"; filename=\"cells");
        post(
                "multipart/form-data; boundary=" + BOUNDARY,
                utf8(head.stripLeading()),
                cells,
                utf8("\r\n--" + BOUNDARY + "--\r\n"));
    }

    private static String part(String name) {
        return "\r\n--" + BOUNDARY + "\r\nContent-Disposition: form-data; name=\"" + name + "\"\r\n\r\n";
    }

    public String query(String statement, Engine engine) {
        String form = "reuse=off&engine=" + engine + "&query=" + URLEncoder.encode(statement, StandardCharsets.UTF_8);
        return post("application/x-www-form-urlencoded", utf8(form));
    }

    /** The JDK's older client has no threads of its own, and so leaves the processors to the server. */
    private String post(String mediaType, byte[]... body) {
        try {
            HttpURLConnection http =
                    (HttpURLConnection) URI.create(endpoint).toURL().openConnection(Proxy.NO_PROXY);
            http.setDoOutput(true);
            http.setRequestProperty("Content-Type", mediaType);
            http.setFixedLengthStreamingMode(
                    Arrays.stream(body).mapToLong(piece -> piece.length).sum());
            try (OutputStream out = http.getOutputStream()) {
                for (byte[] piece : body) {
                    out.write(piece);
                }
            }
            boolean succeeded = http.getResponseCode() == HttpURLConnection.HTTP_OK;
            try (InputStream in = succeeded ? http.getInputStream() : http.getErrorStream()) {
                String answer = new String(in.readAllBytes(), StandardCharsets.UTF_8);
                Check.that(succeeded, answer);
                return answer;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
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
