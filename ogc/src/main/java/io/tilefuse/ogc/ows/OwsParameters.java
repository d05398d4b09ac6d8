package io.tilefuse.ogc.ows;

import io.tilefuse.api.support.Internal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A request's parameters, whose names ignore case. */
@Internal
public final class OwsParameters {
    private static final List<String> ALWAYS_KNOWN = List.of("service", "version", "request");
    private static final Pattern DECIMAL =
            Pattern.compile("[-+]?(\\d{1,400}(\\.\\d{0,400})?|\\.\\d{1,400})([eE][-+]?\\d{1,4})?");

    private final NavigableMap<String, List<String>> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public OwsParameters(Map<String, List<String>> given) {
        given.forEach((name, all) ->
                values.computeIfAbsent(name, first -> new ArrayList<>()).addAll(all));
    }

    /** As the client spelled them. */
    public Set<String> names() {
        return values.keySet();
    }

    /** A parameter with one value. Clients that add to a service's URL repeat some, which is harmless if they agree. */
    public Optional<String> get(String name) {
        List<String> given = all(name);
        if (given.stream().distinct().count() > 1) {
            throw OwsException.invalidValue(name, "is given twice, with different values");
        }
        return given.stream().findFirst();
    }

    public String required(String name) {
        return get(name)
                .orElseThrow(() -> OwsException.of("MissingParameterValue", "the parameter %s is missing", name)
                        .in(name));
    }

    /** A parameter that may be repeated. */
    public List<String> all(String name) {
        return values.getOrDefault(name, List.of());
    }

    /** The items between a parameter's commas. There are none if it is empty or missing. */
    public List<String> list(String name) {
        return get(name).filter(text -> !text.isBlank()).stream()
                .flatMap(text -> Stream.of(text.split(",", -1)))
                .map(String::strip)
                .toList();
    }

    /** {@code true} or {@code false}, in any case. */
    public Optional<Boolean> flag(String name) {
        return get(name).map(text -> {
            if (!text.matches("(?i)true|false")) {
                throw OwsException.invalidValue(name, "must be true or false");
            }
            return Boolean.valueOf(text);
        });
    }

    /** A whole number that must be given, or else a mistake with this code. */
    public long whole(String name, long least, long most, String code) {
        return number(required(name))
                .filter(value -> value == Math.rint(value) && value >= (double) least && value <= (double) most)
                .orElseThrow(() -> OwsException.of(
                                code, "the parameter %s must be a whole number from %d to %d", name, least, most)
                        .in(name))
                .longValue();
    }

    /** The finite number that a text spells, if it does. */
    public static Optional<Double> number(String text) {
        return Optional.of(text.strip())
                .filter(DECIMAL.asMatchPredicate())
                .map(digits -> Double.parseDouble(digits) + 0.0)
                .filter(Double::isFinite);
    }

    /** Refuses any parameter but these and {@code service}, {@code version} and {@code request}. */
    public void allowOnly(String... known) {
        for (String name : names()) {
            if (Stream.concat(ALWAYS_KNOWN.stream(), Stream.of(known)).noneMatch(name::equalsIgnoreCase)) {
                throw OwsException.invalidRequest(
                                "this request has no parameter %s. It takes %s.", name, String.join(", ", known))
                        .in(name);
            }
        }
    }
}
