package io.tilefuse.server.http;

import java.io.IOException;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps clients that neither send nor read from filling the server. Each has a seat, a thread and some buffers, so only
 * so many are put up with. Past that, those who have kept the server waiting longest lose their connections.
 */
public final class StalledClients {
    private static final long STALLED_MILLIS = 1000;

    private record Stall(ClientConnection link, long millis) {}

    private final Set<ClientConnection> links = ConcurrentHashMap.newKeySet();
    private final int most;

    /** Half of the seats may go to such clients. */
    public StalledClients(int seats) {
        this.most = seats - seats / 2;
    }

    /** Watches a request's connection, until the seat is closed. */
    public RequestQuota.Seat watch(ClientConnection link) {
        links.add(link);
        return () -> links.remove(link);
    }

    /** Called several times a second, by one thread. */
    public void patrol() {
        links.stream()
                .map(link -> new Stall(link, link.stalledMillis()))
                .filter(stall -> stall.millis >= STALLED_MILLIS)
                .sorted(Comparator.comparingLong(Stall::millis))
                .skip(most)
                .forEach(stall -> stall.link.reset(new IOException("too many clients have stalled")));
    }
}
