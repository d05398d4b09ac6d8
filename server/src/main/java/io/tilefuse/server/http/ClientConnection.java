package io.tilefuse.server.http;

import io.javalin.http.Context;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.AbstractEndPoint;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.util.BufferUtil;

/** A request's connection, for what the servlet API cannot do with it. Any thread may use it. */
public final class ClientConnection {
    private static final String TRUSTED = ClientConnection.class.getName();
    private static final long LINGER_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final int LINGER_IDLE_MILLIS = 1000;

    private final EndPoint endPoint;
    private final ConnectionMetaData connection;
    private boolean watched = true;
    private boolean overread;

    ClientConnection(Context context) {
        ServletContextRequest request = ServletContextRequest.getServletContextRequest(context.req());
        this.endPoint = request.getServletChannel().getEndPoint();
        this.connection = request.getConnectionMetaData();
    }

    public InetAddress client() {
        return clientEnd().getAddress();
    }

    private InetSocketAddress clientEnd() {
        return (InetSocketAddress) connection.getRemoteSocketAddress();
    }

    /** Whether a test of the client's and the server's end holds. Once it has, later requests of this connection skip it. */
    public boolean isTrusted(BiPredicate<InetSocketAddress, InetSocketAddress> test) {
        if (connection.getAttribute(TRUSTED) == null
                && test.test(clientEnd(), (InetSocketAddress) connection.getLocalSocketAddress())) {
            connection.setAttribute(TRUSTED, true);
        }
        return connection.getAttribute(TRUSTED) != null;
    }

    /** For how long the server has been waiting for the client to send or to read, with no byte moving. */
    long stalledMillis() {
        AbstractEndPoint socket = socket();
        return socket.isFillInterested() || socket.getWriteFlusher().isPending() ? socket.getIdleFor() : 0;
    }

    private AbstractEndPoint socket() {
        return (AbstractEndPoint) (endPoint instanceof EndPoint.Wrapper tls ? tls.unwrap() : endPoint);
    }

    /**
     * Whether the client has closed its end. Only a read can tell, and Jetty does not read while a request is handled.
     * So call this only after the request's body has been read, when nothing more should come.
     */
    synchronized boolean hasHungUp() {
        if (!watched || overread) {
            return false;
        }
        try {
            int count = endPoint.fill(BufferUtil.allocate(1));
            overread = count > 0;
            return count < 0;
        } catch (IOException e) {
            return true;
        }
    }

    /** Breaks the connection, unless it has been handed back and may serve another request. */
    synchronized void cut() {
        if (watched) {
            reset(new IOException("the query was stopped"));
        }
    }

    /** Hands the reading back to Jetty. It must come before the answer ends, and the next request begins. */
    synchronized void stopWatching() {
        watched = false;
    }

    /** If watching took a byte from a pipelined request, ends the connection: the client then sends that one again. */
    synchronized void answered() {
        if (overread) {
            endPoint.shutdownOutput();
        }
    }

    /**
     * Throws away the rest of a refused body, for a few seconds at most. Many clients look for the answer only after
     * they have sent everything, and would otherwise see a broken pipe in place of the reason.
     */
    public void linger(HttpServletRequest request) {
        long start = System.nanoTime();
        endPoint.setIdleTimeout(LINGER_IDLE_MILLIS);
        byte[] waste = new byte[16 * 1024];
        try {
            InputStream body = request.getInputStream();
            while (body.read(waste) >= 0 && System.nanoTime() - start < LINGER_NANOS) {
                // Reading is all that it takes.
            }
        } catch (IOException e) {
            endPoint.close(e);
        }
    }

    /** Breaks the connection. With HTTP/1.0 or "Connection: close", an orderly close is how a whole body ends. */
    void reset(Throwable cause) {
        EndPoint socket = socket();
        try {
            ((SocketChannel) socket.getTransport()).setOption(StandardSocketOptions.SO_LINGER, 0);
        } catch (IOException alreadyClosed) {
            cause.addSuppressed(alreadyClosed);
        }
        socket.close(cause);
    }
}
