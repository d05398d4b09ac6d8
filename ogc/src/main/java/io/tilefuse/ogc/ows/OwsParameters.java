package io.tilefuse.ogc.ows;

import io.tilefuse.api.support.Internal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A request's parameters, whose names ignore case. */
@Internal
public final class OwsParameters {
    private static final List<String> ALWAYS_KNOWN = List.of("service", "version", "request");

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
