package io.tilefuse.formats.zarr;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.compression.Unpacking;
import io.tilefuse.formats.files.KeyStore;
import io.tilefuse.model.space.Domain;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A place in a JSON document. Asking it for what it is not is an error that names the place.
 *
 * @param value a map, list, string, boolean, {@code Long}, {@code BigInteger} or {@code Double}; null if there is none
 */
record JsonPlace(String place, @Nullable Object value) {
    private static final int MOST_DOCUMENT_BYTES = 16 << 20;

    /** Python writes NaN into attributes as a bare word. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(100).build())
            .build();

    /** The document under a key, which has no value if the key is not there. */
    static JsonPlace read(KeyStore store, String key) {
        try {
            return new JsonPlace(
                    key + ": ",
                    store.read(key, KeyStore.WHOLE, bytes -> parse(KeyStore.whole(bytes, MOST_DOCUMENT_BYTES)))
                            .orElse(null));
        } catch (RasqlException e) {
            throw e.about(key);
        }
    }

    private static Object parse(byte[] text) {
        try (JsonParser parser = JSON.createParser(text)) {
            Object object = parser.nextToken() == JsonToken.START_OBJECT ? value(parser) : null;
            if (object == null || parser.nextToken() != null) {
                throw Unpacking.damaged("it is not one JSON object");
            }
            return object;
        } catch (IOException e) {
            throw Unpacking.damaged("it is not JSON: "
                    + (e instanceof JsonProcessingException fault ? fault.getOriginalMessage() : e.getMessage()));
        }
    }

    private static @Nullable Object value(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> members = new LinkedHashMap<>();
                while (parser.nextToken() == JsonToken.FIELD_NAME) {
                    String name = parser.currentName();
                    parser.nextToken();
                    members.put(name, value(parser));
                }
                yield members;
            }
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(value(parser));
                }
                yield items;
            }
            case VALUE_NUMBER_INT ->
                parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? parser.getBigIntegerValue()
                        : (Object) parser.getLongValue();
            case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> null;
            default -> parser.getText();
        };
    }

    boolean exists() {
        return value != null;
    }

    /** A member of an object. Anything else has none. */
    JsonPlace get(String name) {
        return new JsonPlace(
                place + (place.endsWith(" ") ? "" : ".") + name,
                value instanceof Map<?, ?> members ? members.get(name) : null);
    }

    List<String> names() {
        return value instanceof Map<?, ?> members
                ? members.keySet().stream().map(String::valueOf).toList()
                : List.of();
    }

    /** The items of a list, or none if there is no value. */
    List<JsonPlace> items() {
        if (value == null) {
            return List.of();
        }
        if (!(value instanceof List<?> items)) {
            throw invalid("a list");
        }
        return items.stream().map(item -> new JsonPlace(place, item)).toList();
    }

    String text() {
        if (value instanceof String text) {
            return text;
        }
        throw invalid("a text");
    }

    /** One of the words. The first is the default. */
    String choice(String... words) {
        if (value != null && !List.of(words).contains(value)) {
            throw invalid(String.join(" or ", words));
        }
        return value == null ? words[0] : text();
    }

    long integer(long least, long most) {
        if (value instanceof Long number && number >= least && number <= most) {
            return number;
        }
        throw invalid("a whole number from " + least + " to " + most);
    }

    double real() {
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        throw invalid("a number");
    }

    /** A list of so many extents. */
    long[] extents(int count) {
        if (value == null || items().size() != count) {
            throw invalid("a list of " + count + " extents");
        }
        return items().stream()
                .mapToLong(item -> item.integer(1, Domain.MOST_COORDINATE))
                .toArray();
    }

    /** The name of an extension of version 3, which may stand in place of its object. */
    String name() {
        return value instanceof String name ? name : get("name").text();
    }

    JsonPlace configuration() {
        return get("configuration");
    }

    /** As JSON. */
    String spell() {
        if (value instanceof Map) {
            return names().stream()
                    .map(name -> new JsonPlace(place, name).spell() + ": "
                            + get(name).spell())
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        if (value instanceof List) {
            return items().stream().map(JsonPlace::spell).collect(Collectors.joining(", ", "[", "]"));
        }
        return value instanceof String text
                ? '"' + String.valueOf(JsonStringEncoder.getInstance().quoteAsString(text)) + '"'
                : String.valueOf(value);
    }

    RasqlException invalid(String expected) {
        return ErrorCode.CONVERSION_FAILED.error(
                "%s must be %s, but is %.200s", place, expected, value == null ? "missing" : spell());
    }

    RasqlException unsupported() {
        return ErrorCode.NOT_SUPPORTED
                .error("%s has %.200s, which cannot be read", place, spell())
                .advise("Write the array again with Zarr's defaults.");
    }
}
