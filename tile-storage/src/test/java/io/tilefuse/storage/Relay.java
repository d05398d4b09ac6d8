package io.tilefuse.storage;

import io.tilefuse.storage.location.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;

/** A way to PostgreSQL that a test can cut, as a network can. */
final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final URI server = URI.create(System.getProperty(Schemas.PROPERTY).substring("jdbc:".length()));
    private final AtomicReference<Trap> trap = new AtomicReference<>();
    private volatile boolean down;

    private record Trap(String text, boolean delivered) {}

    Relay() throws IOException {
        threads.execute(this::accept);
    }

    /** The same place, reached through this relay. */
    Location to(Location location) {
        return Location.parse(location.url()
                .orElseThrow()
                .replace(":" + server.getPort() + "/", ":" + listener.getLocalPort() + "/"));
    }

    /** Ends all connections, and each new one until {@link #mend}. */
    void cut() {
        down = true;
        sockets.forEach(Relay::close);
    }

    void mend() {
        down = false;
    }

    /** Ends the next connection that sends this text, at the message after it. No answer to that message comes back. */
    void cutAfter(String text, boolean delivered) {
        trap.set(new Trap(text, delivered));
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                Socket backend = new Socket(server.getHost(), server.getPort());
                client.setTcpNoDelay(true);
                backend.setTcpNoDelay(true);
                sockets.add(client);
                if (down) {
                    close(client);
                }
                threads.execute(() -> pass(client, backend, true));
                threads.execute(() -> pass(backend, client, false));
            }
        } catch (IOException closed) {
            sockets.forEach(Relay::close);
        }
    }

    private void pass(Socket from, Socket to, boolean requests) {
        byte[] buffer = new byte[1 << 16];
        Trap sprung = null;
        try (from;
                to) {
            for (int n = from.getInputStream().read(buffer);
                    n > 0;
                    n = from.getInputStream().read(buffer)) {
                if (sprung != null) {
                    from.close();
                    to.getOutputStream().write(buffer, 0, sprung.delivered() ? n : 0);
                    return;
                }
                Trap set = trap.get();
                if (requests
                        && set != null
                        && new String(buffer, 0, n, StandardCharsets.ISO_8859_1).contains(set.text())) {
                    sprung = trap.getAndSet(null);
                }
                to.getOutputStream().write(buffer, 0, n);
            }
        } catch (IOException ended) {
            sockets.remove(from);
        }
    }

    private static void close(Socket socket) {
        try {
            socket.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdown();
    }
}
