package io.tilefuse.formats.request;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Suggestions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One object of options. An option of the wrong kind is an error that names it. */
public final class Options {
    private static final Options NONE = new Options("", Map.of());

    /** In the form {@code k=v;k=v}, these are general options and all others are format parameters. */
    public static final List<String> PAIR_KEYS = List.of("nodata", "metadata", "subsetDomain", "faithful");

    /** That form has no objects, so these and {@code crs} stand for the option {@code geoReference}. */
    private static final List<String> BOX_KEYS = List.of("xmin", "xmax", "ymin", "ymax");

    private final String prefix;

    /** Each value is a list, a map, or the text of a string, number or boolean. */
    private final Map<?, ?> values;

    private Options(String prefix, Map<?, ?> values) {
        this.prefix = prefix;
        this.values = values;
    }

    /** Reads a JSON object or {@code k=v;k=v}, in which quotes still have the backslashes of a rasql string. */
    public static Options parse(String parameters) {
        return of(parameters.replace("\\\"", "\""));
    }

    /** Reads a JSON object or {@code k=v;k=v}. */
    public static Options of(String text) {
        if (text.isBlank()) {
            return NONE;
        }
        return new Options("", text.stripLeading().startsWith("{") ? JsonObjects.parse(text) : parsePairs(text));
    }

    private static Map<String, Object> parsePairs(String text) {
        Map<String, Object> general = new LinkedHashMap<>();
        Map<String, Object> specific = new LinkedHashMap<>();
        for (String pair : text.split(";", -1)) {
            int equals = pair.indexOf('=');
            if (equals > 0) {
                String key = pair.substring(0, equals).strip();
                String value = pair.substring(equals + 1).strip();
                (PAIR_KEYS.contains(key) ? general : specific)
                        .put(key, key.equals("nodata") ? List.of(value.split(",", -1)) : value);
            } else if (!pair.isBlank()) {
                throw ErrorCode.CONVERSION_FAILED
                        .error("cannot read the option '%.100s'", pair)
                        .advise("Write a JSON object, or pairs such as \"nodata=0;ZLEVEL=9\".");
            }
        }
        Map<String, Object> reference = takeOut(specific, List.of("crs"));
        Map<String, Object> box = takeOut(specific, BOX_KEYS);
        if (!box.isEmpty()) {
            reference.put("bbox", box);
        }
        if (!reference.isEmpty()) {
            general.put("geoReference", reference);
        }
        general.put("formatParameters", specific);
        return general;
    }

    private static Map<String, Object> takeOut(Map<String, Object> pairs, List<String> keys) {
        Map<String, Object> taken = new LinkedHashMap<>(pairs);
        taken.keySet().retainAll(keys);
        pairs.keySet().removeAll(keys);
        return taken;
    }

    /** These options, with this value for a key that they lack. */
    public Options orElse(String key, String value) {
        return has(key) ? this : with(key, value);
    }

    /** These options, with each format parameter that is one of these in another letter case spelled as it is here. */
    public Options withParametersSpelledAs(List<String> known) {
        Options given = formatParameters();
        Map<String, Object> respelled = new LinkedHashMap<>();
        for (String key : given.keys()) {
            respelled.put(
                    known.stream().filter(key::equalsIgnoreCase).findFirst().orElse(key),
                    Objects.requireNonNull(given.values.get(key)));
        }
        return with("formatParameters", respelled);
    }

    public Options withoutParameters(Predicate<String> unwanted) {
        Map<Object, Object> kept = new LinkedHashMap<>(formatParameters().values);
        kept.keySet().removeIf(key -> unwanted.test(key.toString()));
        return with("formatParameters", kept);
    }

    public Options without(String key) {
        Map<Object, Object> kept = new LinkedHashMap<>(values);
        kept.remove(key);
        return new Options(prefix, kept);
    }

    /** These options with another value, which is a text, or a list or a map of such values. */
    public Options with(String key, Object value) {
        Map<Object, Object> changed = new LinkedHashMap<>(values);
        changed.put(key, value);
        return new Options(prefix, changed);
    }

    public String toJson() {
        return JsonObjects.write(values);
    }

    public List<String> keys() {
        return values.keySet().stream().map(String::valueOf).toList();
    }

    public boolean has(String key) {
        return values.containsKey(key);
    }

    public boolean isObject(String key) {
        return values.get(key) instanceof Map;
    }

    /** The object under the key, which is empty if there is none. */
    public Options object(String key) {
        Object value = values.get(key);
        if (value != null && !(value instanceof Map)) {
            throw invalid(key, "an object");
        }
        return new Options(prefix + key + ".", value == null ? Map.of() : (Map<?, ?>) value);
    }

    /** The options that belong to one format. */
    public Options formatParameters() {
        return object("formatParameters");
    }

    public String text(String key, String otherwise) {
        return has(key) ? asText(key, Objects.requireNonNull(values.get(key))) : otherwise;
    }

    /** One of the given words, in any letter case. The first is the default. */
    public String choice(String key, String... words) {
        String chosen = text(key, words[0]);
        return Stream.of(words)
                .filter(chosen::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> invalid(key, String.join(" or ", words)));
    }

    public int integer(String key, int least, int most, int otherwise) {
        return has(key) ? asInteger(key, text(key, ""), least, most) : otherwise;
    }

    /** The items of a list. Here and below, a single value is a list of one, and an absent option is an empty list. */
    public List<String> texts(String key) {
        return items(values.get(key)).map(item -> asText(key, item)).toList();
    }

    public List<Double> numbers(String key) {
        return texts(key).stream().map(text -> asNumber(key, text)).toList();
    }

    public List<Integer> integers(String key, int least, int most) {
        return asIntegers(key, values.get(key), least, most);
    }

    public List<List<Integer>> integerLists(String key, int least, int most) {
        return items(values.get(key))
                .map(item -> asIntegers(key, item, least, most))
                .toList();
    }

    /** Refuses every key but these. */
    public void allowOnly(List<String> known) {
        allowOnly(known, List.of());
    }

    /** Refuses every key but the known ones. It may be a slip for one of the others, which belong elsewhere. */
    public void allowOnly(List<String> known, List<String> others) {
        for (String key : keys()) {
            if (!known.contains(key)) {
                throw ErrorCode.CONVERSION_FAILED
                        .error("there is no option %s%.100s", prefix, key)
                        .advise(Suggestions.nearest(key, others)
                                .map(other -> "Did you mean the general option " + other + "?")
                                .orElseGet(() -> Suggestions.forName(key, known)));
            }
        }
    }

    /** The error for an option that is not what it must be. */
    public RasqlException invalid(String key, String expected) {
        String found = has(key) ? "is '%.100s'".formatted(values.get(key)) : "is missing";
        return ErrorCode.CONVERSION_FAILED.error(
                "the option %s%.100s must be %s, but %s", prefix, key, expected, found);
    }

    /** The number that this text, found at the key, spells. */
    double asNumber(String key, String text) {
        try {
            return switch (text.strip().toLowerCase(Locale.ROOT)) {
                case "nan" -> Double.NaN;
                case "inf", "infinity" -> Double.POSITIVE_INFINITY;
                case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
                default -> Double.parseDouble(text);
            };
        } catch (NumberFormatException e) {
            throw ErrorCode.CONVERSION_FAILED.error(
                    "the option %s%.100s has '%.100s' in place of a number", prefix, key, text);
        }
    }

    private List<Integer> asIntegers(String key, @Nullable Object value, int least, int most) {
        return items(value)
                .map(item -> asInteger(key, asText(key, item), least, most))
                .toList();
    }

    private int asInteger(String key, String text, int least, int most) {
        double number = asNumber(key, text);
        if (number != Math.rint(number) || number < least || number > most) {
            throw ErrorCode.CONVERSION_FAILED.error(
                    "the option %s%.100s has %.100s in place of a whole number from %d to %d",
                    prefix, key, text, least, most);
        }
        return (int) number;
    }

    private String asText(String key, Object value) {
        if (value instanceof String text) {
            return text;
        }
        throw ErrorCode.CONVERSION_FAILED.error(
                "the option %s%.100s has %.100s in place of a single value", prefix, key, value);
    }

    private static Stream<?> items(@Nullable Object value) {
        return value instanceof List<?> list ? list.stream() : Stream.ofNullable(value);
    }
}
