package io.tilefuse.server.http;

import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * An answer on its way out, which never looks whole unless it is.
 *
 * <p>A query can fail at its last cell, but HTTP sends the status first. So the status, the headers and the first
 * megabyte are held back. An answer that ends within that goes out in one write with its length, and a failure within
 * it gets a proper status and message. Past that the answer streams, and all that a failure can do is break the
 * connection. Neither {@link #flush} nor {@link #close} sends anything: only {@link #finish} says that all is well.
 */
public final class Reply extends OutputStream {
    public static final String PLAIN_TEXT = "text/plain; charset=utf-8";
    public static final String JSON = "application/json";

    private static final int HOLD_BACK_BYTES = 1 << 20;

    private final HttpServletResponse response;
    private final ClientConnection link;
    private final Map<String, String> headers = new LinkedHashMap<>();
    private ByteArrayOutputStream held = new ByteArrayOutputStream();
    private long sentBytes;
    private volatile boolean streaming;
    private boolean abandoned;

    Reply(Context context, ClientConnection link) {
        this.response = context.res();
        this.link = link;
    }

    /** A header of the result, which a failure drops. */
    public void header(String name, String value) {
        headers.put(name, value);
    }

    /** A header that a failure's answer has too. */
    public void lastingHeader(String name, String value) {
        response.setHeader(name, value);
    }

    public void dropLastingHeader(String name) {
        response.setHeader(name, null);
    }

    public void status(HttpStatus status) {
        response.setStatus(status.getCode());
    }

    /** Writes a line of plain text. */
    public void text(String line) throws IOException {
        header(Header.CONTENT_TYPE, PLAIN_TEXT);
        write((line + "\n").getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (!streaming && length <= HOLD_BACK_BYTES - held.size()) {
            held.write(bytes, offset, length);
            return;
        }
        send(out -> {
            if (!streaming) {
                streaming = true;
                commit(out);
            }
            out.write(bytes, offset, length);
            sentBytes += length;
        });
    }

    /** Ends the answer as a whole one. */
    public void finish() throws IOException {
        link.stopWatching();
        send(out -> {
            if (!streaming) {
                response.setContentLength(held.size());
                commit(out);
            }
            out.close();
            link.answered();
        });
    }

    /** Answers with the refusal in place of all that was written or, if it is too late, breaks the connection. */
    public void fail(Refusal refusal) {
        if (streaming || response.isCommitted()) {
            link.reset(refusal);
            return;
        }
        headers.clear();
        headers.putAll(refusal.headers());
        held.reset();
        response.setStatus(refusal.status().getCode());
        try {
            header(Header.CONTENT_TYPE, refusal.mediaType());
            write(refusal.body().getBytes(StandardCharsets.UTF_8));
            finish();
        } catch (IOException e) {
            link.reset(e);
        }
    }

    /** Whether part of the answer has left, so that the writer may be waiting for a slow reader. */
    boolean isStreaming() {
        return streaming;
    }

    /** Whether the connection broke under a write, so that there is nobody to tell of a failure. */
    public boolean isAbandoned() {
        return abandoned;
    }

    public int status() {
        return response.getStatus();
    }

    public long sentBytes() {
        return sentBytes;
    }

    private interface Sending {
        void to(OutputStream out) throws IOException;
    }

    private void send(Sending sending) throws IOException {
        try {
            sending.to(response.getOutputStream());
        } catch (IOException e) {
            abandoned = true;
            link.reset(e);
            throw e;
        }
    }

    private void commit(OutputStream out) throws IOException {
        headers.forEach(response::setHeader);
        response.setHeader(Header.X_CONTENT_TYPE_OPTIONS, "nosniff");
        held.writeTo(out);
        sentBytes += held.size();
        held = new ByteArrayOutputStream(0);
    }

    /** Answers with one JSON document. */
    public void json(String document) throws IOException {
        header(Header.CONTENT_TYPE, JSON);
        write((document + "\n").getBytes(StandardCharsets.UTF_8));
    }
}
