package io.tilefuse.server.sharing;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;

/** All shared views of a server. They live in memory, and an empty one stays until its place is needed. */
public final class Rooms {
    public static final int LONGEST_MESSAGE_BYTES = 64 << 10;

    private static final int MOST_ROOMS = 256;
    public static final int MOST_IN_A_ROOM = 32;

    /** No more than there are rooms, so that a newcomer always finds an empty one to replace. */
    public static final int MOST_MEMBERS = MOST_ROOMS;

    private record Place(Room room, Member member) {}

    /** The one that was entered longest ago comes first. */
    private final Map<String, Room> rooms = new LinkedHashMap<>(MOST_ROOMS, 0.75f, true);

    private final Map<Session, Place> places = new HashMap<>();
    private long joined;

    public synchronized void join(String id, Guest guest, Session socket) {
        Member member = new Member(++joined, guest, socket);
        if (places.size() >= MOST_MEMBERS) {
            member.close(
                    StatusCode.TRY_AGAIN_LATER,
                    "The server has " + MOST_MEMBERS + " people in shared views, which is its limit.");
            return;
        }
        Room room = roomOf(id);
        if (room.size() >= MOST_IN_A_ROOM) {
            member.close(
                    StatusCode.TRY_AGAIN_LATER, "This view has " + MOST_IN_A_ROOM + " people, which is its limit.");
            return;
        }
        places.put(socket, new Place(room, member));
        room.join(member);
    }

    private Room roomOf(String id) {
        if (!rooms.containsKey(id) && rooms.size() >= MOST_ROOMS) {
            rooms.values().stream().filter(room -> room.size() == 0).findFirst().ifPresent(rooms.values()::remove);
        }
        return rooms.computeIfAbsent(id, absent -> new Room());
    }

    public void hear(Session socket, String text) {
        Optional<Message> message = Message.parse(text);
        synchronized (this) {
            Place place = places.get(socket);
            if (place == null) {
                return;
            }
            if (!place.member().maySay(text)) {
                expel(socket, StatusCode.POLICY_VIOLATION, "Too many messages were sent.");
            } else if (message.isEmpty()) {
                expel(socket, StatusCode.BAD_DATA, "A message is a JSON object with view or pointer.");
            } else {
                place.room().relay(place.member(), message.get());
            }
        }
    }

    public synchronized void answeredPing(Session socket) {
        Optional.ofNullable(places.get(socket))
                .ifPresent(place -> place.member().answeredPing());
    }

    public synchronized void leave(Session socket) {
        Optional.ofNullable(places.remove(socket))
                .ifPresent(place -> place.room().leave(place.member()));
    }

    /** Called several times a second. A connection outlives its request, so a change of users must reach it here. */
    public synchronized void patrol() {
        Map.copyOf(places).forEach((socket, place) -> {
            if (place.member().guest().isWelcome().getAsBoolean()) {
                place.member().ping();
            } else {
                expel(socket, StatusCode.POLICY_VIOLATION, "The users have changed. Log in again.");
            }
        });
    }

    /** The member is out at once, without waiting for the other end to agree. */
    private void expel(Session socket, int status, String reason) {
        Optional<Place> place = Optional.ofNullable(places.get(socket));
        leave(socket);
        place.ifPresent(left -> left.member().close(status, reason));
    }
}
