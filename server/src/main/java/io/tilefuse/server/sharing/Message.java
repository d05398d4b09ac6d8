package io.tilefuse.server.sharing;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What a browser says.
 *
 * @param view the fields that it changed, if any
 * @param pointer where it points now, which is an empty array for nowhere
 */
record Message(Map<String, JsonNode> view, Optional<JsonNode> pointer) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int MOST_ITEMS = 64;
    private static final int LONGEST_WORD = 1000;
    private static final Map<String, Predicate<JsonNode>> FIELDS = Map.ofEntries(
            Map.entry("query", JsonNode::isTextual),
            Map.entry("tab", Message::isWord),
            Map.entry("band", Message::isWord),
            Map.entry("colormap", Message::isWord),
            Map.entry("along", Message::isWord),
            Map.entry("range", Message::isNumbers),
            Map.entry("slice", Message::isNumbers),
            Map.entry("viewport", Message::isNumbers),
            Map.entry("pin", Message::isNumbers),
            Map.entry("kept", Message::isNumbers),
            Map.entry("fit", Message::isNumbers),
            Map.entry("labels", Message::isWords),
            Map.entry("lines", Message::isWord));

    /** Empty unless all of the text is as the protocol has it, so that no browser is handed what it cannot use. */
    static Optional<Message> parse(String text) {
        JsonNode message;
        try {
            message = JSON.readTree(text);
        } catch (JsonProcessingException malformed) {
            return Optional.empty();
        }
        Map<String, JsonNode> view = new LinkedHashMap<>();
        message.path("view").properties().forEach(field -> view.put(field.getKey(), field.getValue()));
        Optional<JsonNode> pointer = Optional.ofNullable(message.get("pointer"));
        boolean valid = (pointer.isPresent() || !view.isEmpty())
                && pointer.map(Message::isNumbers).orElse(true)
                && view.entrySet().stream()
                        .allMatch(field -> FIELDS.getOrDefault(field.getKey(), value -> false)
                                .test(field.getValue()));
        return valid ? Optional.of(new Message(view, pointer)) : Optional.empty();
    }

    private static boolean isWord(JsonNode value) {
        return value.isTextual() && value.asText().length() <= LONGEST_WORD;
    }

    private static boolean isWords(JsonNode value) {
        return value.isArray()
                && value.size() <= MOST_ITEMS
                && value.valueStream().allMatch(Message::isWord);
    }

    private static boolean isNumbers(JsonNode value) {
        return value.isArray()
                && value.size() <= MOST_ITEMS
                && value.valueStream().allMatch(item -> item.isNumber() && Double.isFinite(item.asDouble()));
    }
}
