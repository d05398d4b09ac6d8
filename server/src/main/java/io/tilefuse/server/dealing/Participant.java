package io.tilefuse.server.dealing;

import io.tilefuse.api.Control;
import io.tilefuse.server.http.Json;
import io.tilefuse.server.sharing.Member;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A viewer in a {@link Workshop}: what they look at and want, and all that is said to them of tiles. */
final class Participant {
    /** More than a screen of 8K shows. */
    private static final int MOST_WANTED = 1024;

    private static final int HEAD_BYTES = 4 * Double.BYTES;

    private final Member member;
    private final Device device;
    private final Set<TileSpot> wanted = new LinkedHashSet<>();
    private int serial;
    private Control binding = new Control();
    private boolean isBound;
    private Optional<Sight> sight = Optional.empty();

    Participant(Member member) {
        this.member = member;
        this.device = new Device(member.number());
    }

    Member member() {
        return member;
    }

    Device device() {
        return device;
    }

    Optional<Sight> sight() {
        return sight;
    }

    /** Forgets what they looked at. The control that it returns is cancelled when they look elsewhere again. */
    Control lookElsewhere(int newSerial) {
        binding.cancel();
        binding = new Control();
        serial = newSerial;
        isBound = false;
        sight = Optional.empty();
        wanted.clear();
        device.show("");
        return binding;
    }

    void see(Optional<Sight> bound) {
        isBound = true;
        sight = bound;
        bound.ifPresent(known -> device.show(known.picture()));
        want(List.of(), List.of());
    }

    void want(List<TileSpot> more, List<TileSpot> fewer) {
        fewer.forEach(wanted::remove);
        wanted.addAll(more);
        if (wanted.size() > MOST_WANTED || (isBound && sight.isEmpty())) {
            sendAway(List.copyOf(wanted));
        }
    }

    /** The most urgent first, and none until their sight is known. */
    List<TileKey> wanted() {
        return sight.map(known -> wanted.stream().map(known::key).toList()).orElse(List.of());
    }

    boolean wants(TileKey key) {
        TileSpot spot = TileSpot.of(key);
        return wanted.contains(spot)
                && sight.filter(known -> known.key(spot).equals(key)).isPresent();
    }

    /** One who reads too slowly is sent away instead, so that tiles do not pile up for them. */
    void give(TileKey key, FinishedTile tile) {
        TileSpot spot = TileSpot.of(key);
        ByteBuffer message = ByteBuffer.allocate(HEAD_BYTES + tile.bytes().length);
        for (long number : List.of((long) serial, spot.column(), spot.row(), tile.maker())) {
            message.putDouble((double) number);
        }
        if (member.offer(message.put(tile.bytes()).flip())) {
            wanted.remove(spot);
        } else {
            sendAway(List.of(spot));
        }
    }

    /** Tells them to ask for some tiles by HTTP. */
    void sendAway(List<TileSpot> spots) {
        if (!spots.isEmpty()) {
            spots.forEach(wanted::remove);
            say(Map.of("serial", serial, "undealt", spots));
        }
    }

    void assign(TileJob job) {
        say(Map.of(
                "job", job.number(),
                "picture", job.key().picture(),
                "place", job.key().place()));
    }

    void say(Map<String, ?> message) {
        member.send(Json.write(message));
    }
}
