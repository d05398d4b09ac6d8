package io.tilefuse.server.dealing;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a browser says in text. Its tiles come as binary messages. */
sealed interface ViewerMessage {
    ObjectMapper JSON = new ObjectMapper();

    /** How many tiles it takes at a time, or 0. */
    record Lending(int lanes) implements ViewerMessage {}

    /** The parameters of its tiles from now on, under a number of its own choice. It wants none of the earlier ones. */
    record Looking(int serial, Map<String, String> look, int level) implements ViewerMessage {}

    /** Tiles that it now wants, and others that it wants no longer. */
    record Wanting(List<TileSpot> more, List<TileSpot> fewer) implements ViewerMessage {}

    /** It cannot do a job that it was dealt. */
    record Declining(long job) implements ViewerMessage {}

    /** Empty unless the text is as the protocol has it. */
    static Optional<ViewerMessage> parse(String text) {
        try {
            JsonNode message = JSON.readTree(text);
            if (message.has("lend")) {
                return Optional.of(new Lending((int) number(message.path("lend"), Integer.MAX_VALUE)));
            }
            if (message.has("decline")) {
                return Optional.of(new Declining(number(message.path("decline"), Long.MAX_VALUE)));
            }
            if (message.path("look").path("query").isTextual()) {
                Map<String, String> look = new HashMap<>();
                message.path("look")
                        .properties()
                        .forEach(each -> look.put(each.getKey(), each.getValue().asText()));
                int serial = (int) number(message.path("serial"), Integer.MAX_VALUE);
                return Optional.of(new Looking(serial, look, (int) number(message.path("level"), Long.SIZE)));
            }
            return Optional.of(new Wanting(spots(message.path("want")), spots(message.path("drop"))));
        } catch (JsonProcessingException | IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    private static List<TileSpot> spots(JsonNode list) {
        if (!list.isArray()) {
            throw new IllegalArgumentException();
        }
        return list.valueStream()
                .map(pair -> new TileSpot(number(pair.path(0), Long.MAX_VALUE), number(pair.path(1), Long.MAX_VALUE)))
                .toList();
    }

    private static long number(JsonNode value, long most) {
        if (!value.isIntegralNumber() || !value.canConvertToLong() || value.asLong() < 0 || value.asLong() > most) {
            throw new IllegalArgumentException();
        }
        return value.asLong();
    }
}
