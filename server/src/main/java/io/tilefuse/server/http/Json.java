package io.tilefuse.server.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;

/** The API's records as JSON, whose keys are the names of their components. */
public final class Json {
    private static final ObjectMapper MAPPER =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private Json() {}

    public static String write(Object value) {
        try {
            return MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static <T> T read(String json, Class<T> type) {
        try {
            return MAPPER.readValue(json, type);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An array of texts, or else a refusal with this message. */
    public static List<String> readNames(String json, String otherwise) {
        try {
            String[] names = read(json, String[].class);
            if (names != null && Stream.of(names).allMatch(name -> name != null && name.indexOf('\0') < 0)) {
                return List.of(names);
            }
        } catch (UncheckedIOException malformed) {
            // Refused below.
        }
        throw Refusal.badRequest(otherwise);
    }
}
