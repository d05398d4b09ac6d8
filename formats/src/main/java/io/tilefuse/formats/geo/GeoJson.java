package io.tilefuse.formats.geo;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.geometry.feature.Feature;
import io.tilefuse.geometry.feature.Features;
import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.model.axes.Attribute;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads RFC 7946, the {@code crs} member of the specification before it, and several objects in a row. */
final class GeoJson {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(64).build())
            .build();

    /** Starts each object of a sequence, by RFC 8142. */
    private static final char RECORD_SEPARATOR = 0x1e;

    private final List<Feature> features = new ArrayList<>();
    private String crs = "EPSG:4326";

    private GeoJson() {}

    static Features read(String text) {
        GeoJson file = new GeoJson();
        try (JsonParser parser = JSON.createParser(text.replace(RECORD_SEPARATOR, ' '))) {
            while (parser.nextToken() != null) {
                file.add(as(Map.class, value(parser), "an object"));
            }
        } catch (JsonProcessingException e) {
            String line =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw malformed("it is not valid JSON" + line);
        } catch (RasqlException mistake) {
            throw file.features.isEmpty()
                    ? mistake
                    : mistake.advise("Look at feature " + (file.features.size() + 1) + ".");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Features(file.features, Optional.of(file.crs));
    }

    /** Maps, lists, strings and numbers. A list of numbers is a {@code double[]}, and so small; null is an empty map. */
    private static Object value(JsonParser parser) throws IOException {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Map<String, Object> object = new LinkedHashMap<>();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String key = parser.currentName();
                // Python writes NaN where JSON has null.
                if (parser.nextToken() != JsonToken.VALUE_NULL && !parser.isNaN()) {
                    object.put(key, value(parser));
                }
            }
            return object;
        }
        if (parser.currentToken() != JsonToken.START_ARRAY) {
            return parser.currentToken().isNumeric() ? parser.getNumberValue() : parser.getText();
        }
        List<Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(value(parser));
        }
        return !items.isEmpty() && items.stream().allMatch(Number.class::isInstance)
                ? items.stream()
                        .mapToDouble(item -> ((Number) item).doubleValue())
                        .toArray()
                : items;
    }

    private void add(Map<?, ?> object) {
        if (object.get("crs") instanceof Map<?, ?> system) {
            String name = as(
                    String.class,
                    as(Map.class, system.get("properties"), "a crs with properties")
                            .get("name"),
                    "a crs with a name");
            if (!features.isEmpty() && !name.equals(crs)) {
                throw malformed("it is in two systems, " + crs + " and " + name);
            }
            crs = name;
        }
        switch (type(object)) {
            case "featurecollection" ->
                list(object.get("features")).forEach(each -> add(as(Map.class, each, "a feature")));
            case "feature" ->
                features.add(new Feature(
                        object.get("geometry") instanceof Map<?, ?> geometry ? figures(geometry) : List.of(),
                        properties(object)));
            default -> features.add(new Feature(figures(object), Map.of()));
        }
    }

    /** A feature's own {@code id} counts as one of them. */
    private static Map<String, Attribute> properties(Map<?, ?> feature) {
        Map<Object, Object> members = new LinkedHashMap<>();
        Optional.ofNullable(feature.get("id")).ifPresent(id -> members.put("id", id));
        if (feature.get("properties") instanceof Map<?, ?> own) {
            members.putAll(own);
        }
        Map<String, Attribute> properties = new LinkedHashMap<>();
        members.forEach(
                (key, value) -> PropertyValues.of(value).ifPresent(label -> properties.put(key.toString(), label)));
        return properties;
    }

    private static List<Figure> figures(Map<?, ?> geometry) {
        String type = type(geometry);
        if (type.equals("geometrycollection")) {
            return list(geometry.get("geometries")).stream()
                    .flatMap(each -> figures(as(Map.class, each, "a geometry")).stream())
                    .toList();
        }
        if (!type.matches("(multi)?(point|linestring|polygon)")) {
            throw malformed("no geometry has the type \"" + geometry.get("type") + "\"");
        }
        Object coordinates = as(Object.class, geometry.get("coordinates"), "a geometry with coordinates");
        List<?> parts =
                type.startsWith("multi") || coordinates.equals(List.of()) ? list(coordinates) : List.of(coordinates);
        return parts.stream()
                .map(part -> switch (type) {
                    case "point", "multipoint" -> new Figure(false, List.of(path(List.of(part))));
                    case "linestring", "multilinestring" -> new Figure(false, List.of(path(part)));
                    default ->
                        new Figure(true, list(part).stream().map(GeoJson::path).toList());
                })
                .toList();
    }

    private static double[] path(Object positions) {
        return list(positions).stream()
                .map(position -> as(double[].class, position, "a position of two numbers, without quotes,"))
                .flatMapToDouble(position -> {
                    if (position.length < 2) {
                        throw malformed("a position needs two numbers");
                    }
                    return Arrays.stream(position, 0, 2);
                })
                .toArray();
    }

    private static String type(Map<?, ?> object) {
        return as(String.class, object.get("type"), "an object with a type").toLowerCase(Locale.ROOT);
    }

    private static List<?> list(@Nullable Object value) {
        return as(List.class, value, "a list that is nested as deep as the type says");
    }

    private static <T> T as(Class<T> type, @Nullable Object value, String wanted) {
        if (value == null || !type.isInstance(value)) {
            throw malformed(wanted + " was expected");
        }
        return type.cast(value);
    }

    private static RasqlException malformed(String cause) {
        return ErrorCode.BAD_GEOMETRY.error("the GeoJSON cannot be read: %.120s", cause);
    }
}
