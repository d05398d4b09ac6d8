package io.tilefuse.server.sharing;

import com.fasterxml.jackson.databind.JsonNode;
import io.tilefuse.server.http.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * One shared view and those who look at it. The last change to a field wins. A change goes back to its sender too, who
 * thereby learns its place among the changes of others. {@link Rooms} holds the lock.
 */
final class Room {
    private final Map<String, JsonNode> view = new TreeMap<>();
    private final Map<Member, JsonNode> pointers = new HashMap<>();

    /** A failed send can make a member leave in the middle of a broadcast. */
    private final List<Member> members = new CopyOnWriteArrayList<>();

    int size() {
        return members.size();
    }

    void join(Member member) {
        members.add(member);
        member.send(Json.write(Map.of("you", member.number(), "view", view)));
        announceMembers();
    }

    void leave(Member member) {
        members.remove(member);
        pointers.remove(member);
        announceMembers();
    }

    void relay(Member sender, Message message) {
        if (!message.view().isEmpty()) {
            view.putAll(message.view());
            broadcast(Map.of("from", sender.number(), "view", message.view()));
        }
        message.pointer().ifPresent(pointer -> {
            pointers.put(sender, pointer);
            broadcast(Map.of("from", sender.number(), "pointer", pointer));
        });
    }

    private void announceMembers() {
        broadcast(Map.of(
                "members",
                members.stream()
                        .map(member -> Map.of(
                                "id", member.number(),
                                "name", member.guest().name(),
                                "pointer", pointers.containsKey(member) ? pointers.get(member) : List.of()))
                        .toList()));
    }

    private void broadcast(Map<String, Object> message) {
        String text = Json.write(message);
        members.forEach(member -> member.send(text));
    }
}
