package io.tilefuse.server;

import io.javalin.http.Context;
import io.javalin.http.Header;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.jetty.ee10.servlet.ServletChannel;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;

/**
 * An answer on its way out, which never looks whole unless it is.
 *
 * <p>A query can fail at its last cell, but HTTP sends the status first. So the status, the headers and the first
 * megabyte are held back. An answer that ends within that goes out in one write with its length, and a failure within
 * it gets a proper status and message. Past that the answer streams, and all that a failure can do is break the
 * connection. Neither {@link #flush} nor {@link #close} sends anything: only {@link #finish} says that all is well.
 */
final class Reply extends OutputStream {
    static final String PLAIN_TEXT = "text/plain; charset=utf-8";

    private static final int HOLD_BACK_BYTES = 1 << 20;

    private final Context context;
    private final HttpServletResponse response;
    private final Map<String, String> headers = new LinkedHashMap<>();
    private final ByteArrayOutputStream held = new ByteArrayOutputStream();
    private boolean committed;
    private boolean abandoned;

    Reply(Context context) {
        this.context = context;
        this.response = context.res();
    }

    void header(String name, String value) {
        headers.put(name, value);
    }

    /** Writes a line of plain text. */
    void text(String line) throws IOException {
        header(Header.CONTENT_TYPE, PLAIN_TEXT);
        write((line + "\n").getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (!committed && length <= HOLD_BACK_BYTES - held.size()) {
            held.write(bytes, offset, length);
            return;
        }
        send(out -> {
            if (!committed) {
                commit(out);
            }
            out.write(bytes, offset, length);
        });
    }

    /** Ends the answer as a whole one. */
    void finish() throws IOException {
        send(out -> {
            if (!committed) {
                response.setContentLength(held.size());
                commit(out);
            }
            out.close();
        });
    }

    /** Answers with the refusal in place of all that was written or, if it is too late, breaks the connection. */
    void fail(Refusal refusal) {
        if (committed) {
            abort(refusal);
            return;
        }
        headers.clear();
        held.reset();
        header(Header.CONTENT_TYPE, PLAIN_TEXT);
        held.writeBytes((refusal.getMessage() + "\n").getBytes(StandardCharsets.UTF_8));
        response.setStatus(refusal.status().getCode());
        try {
            finish();
        } catch (IOException e) {
            abort(e);
        }
    }

    /** Whether the client has gone, so that there is nobody to tell of a failure. */
    boolean isAbandoned() {
        return abandoned;
    }

    private interface Sending {
        void to(OutputStream out) throws IOException;
    }

    private void send(Sending sending) throws IOException {
        try {
            sending.to(response.getOutputStream());
        } catch (IOException e) {
            abandoned = true;
            abort(e);
            throw e;
        }
    }

    private void commit(OutputStream out) throws IOException {
        committed = true;
        headers.forEach(response::setHeader);
        response.setHeader(Header.X_CONTENT_TYPE_OPTIONS, "nosniff");
        held.writeTo(out);
    }

    private void abort(Throwable cause) {
        ServletChannel channel =
                ServletContextRequest.getServletContextRequest(context.req()).getServletChannel();
        // With HTTP/1.0 or "Connection: close", an orderly close is how a whole body ends. So send a reset.
        if (channel.getEndPoint().getTransport() instanceof SocketChannel socket) {
            try {
                socket.setOption(StandardSocketOptions.SO_LINGER, 0);
            } catch (IOException alreadyClosed) {
                cause.addSuppressed(alreadyClosed);
            }
        }
        channel.abort(cause);
    }
}
