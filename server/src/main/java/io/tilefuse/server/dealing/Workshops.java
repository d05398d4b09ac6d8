package io.tilefuse.server.dealing;

import io.tilefuse.api.FileAccess;
import io.tilefuse.api.support.Daemons;
import io.tilefuse.server.http.Traffic;
import io.tilefuse.server.sharing.Guest;
import io.tilefuse.server.sharing.Member;
import io.tilefuse.server.sharing.Rooms;
import io.tilefuse.views.Viewer;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;

/** The connections over which the viewers of all shared views get and give tiles. Thread-safe. */
public final class Workshops {
    /** A job's number and a tile of noise, which deflating makes a little longer. */
    private static final int LONGEST_TILE_BYTES = 260 << 10;

    private record Bench(String view, Workshop workshop, Participant person) {}

    private final Executor threads = Executors.newCachedThreadPool(Daemons.named("tilefuse-dealing"));
    private final FileAccess access;
    private final ServerDrawing drawing;
    private final PassedTiles passed = new PassedTiles();
    private final Map<String, Workshop> workshops = new HashMap<>();
    private final Map<Session, Bench> benches = new ConcurrentHashMap<>();
    private long joined;

    /** @param access the files that every user may read */
    public Workshops(Viewer viewer, FileAccess access, Traffic traffic) {
        this.access = access;
        this.drawing = new ServerDrawing(viewer, traffic, threads);
    }

    public synchronized void join(String view, Guest guest, Session socket) {
        Member member = new Member(++joined, guest, socket);
        Workshop workshop = workshops.getOrDefault(view, new Workshop(view, access, drawing, passed));
        if (benches.size() >= Rooms.MOST_MEMBERS || workshop.size() >= Rooms.MOST_IN_A_ROOM) {
            member.close(StatusCode.TRY_AGAIN_LATER, "The view or the server has as many people as it takes.");
            return;
        }
        socket.setMaxBinaryMessageSize(LONGEST_TILE_BYTES);
        Participant person = new Participant(member);
        workshops.put(view, workshop);
        benches.put(socket, new Bench(view, workshop, person));
        workshop.join(person);
    }

    public void hear(Session socket, String text) {
        bench(socket).ifPresent(bench -> {
            Optional<ViewerMessage> message = ViewerMessage.parse(text);
            if (!bench.person().member().maySay(text)) {
                expel(socket, StatusCode.POLICY_VIOLATION, "Too many messages were sent.");
            } else if (message.isEmpty()) {
                expel(socket, StatusCode.BAD_DATA, "A message is a JSON object with lend, look, want or decline.");
            } else {
                bench.workshop().hear(bench.person(), message.get());
            }
        });
    }

    /** A tile comes after its job's number. */
    public void hear(Session socket, ByteBuffer tile) {
        bench(socket).ifPresent(bench -> {
            long job = tile.remaining() < Double.BYTES ? 0 : (long) tile.getDouble();
            byte[] answer = new byte[tile.remaining()];
            tile.get(answer);
            if (!bench.workshop().receive(bench.person(), job, answer)) {
                expel(socket, StatusCode.BAD_DATA, "A binary message is a tile that was dealt to its sender.");
            }
        });
    }

    public void answeredPing(Session socket) {
        bench(socket).ifPresent(bench -> bench.person().member().answeredPing());
    }

    /** A send that fails reports the end at once, in the midst of a workshop's own work. So another thread deals with it. */
    public void ended(Session socket) {
        threads.execute(() -> leave(socket));
    }

    private synchronized void leave(Session socket) {
        Optional.ofNullable(benches.remove(socket)).ifPresent(bench -> {
            bench.workshop().leave(bench.person());
            if (bench.workshop().size() == 0) {
                workshops.remove(bench.view());
            }
        });
    }

    /** Called several times a second. A connection outlives its request, so a change of users must reach it here. */
    public void patrol() {
        benches.forEach((socket, bench) -> {
            if (bench.person().member().guest().isWelcome().getAsBoolean()) {
                bench.person().member().ping();
            } else {
                expel(socket, StatusCode.POLICY_VIOLATION, "The users have changed. Log in again.");
            }
        });
        benches.values().stream().map(Bench::workshop).distinct().forEach(Workshop::patrol);
    }

    private Optional<Bench> bench(Session socket) {
        return Optional.ofNullable(benches.get(socket));
    }

    private void expel(Session socket, int status, String reason) {
        Optional<Bench> bench = bench(socket);
        leave(socket);
        bench.ifPresent(left -> left.person().member().close(status, reason));
    }
}
