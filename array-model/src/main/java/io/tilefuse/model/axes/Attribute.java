package io.tilefuse.model.axes;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tile.Channel;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The value of an attribute. */
public sealed interface Attribute {
    /** One text, or several. */
    record Texts(List<String> values) implements Attribute {}

    /** One number or several, as {@linkplain Atom bits}. */
    record Values(Atom type, List<Long> bits) implements Attribute {}

    static Attribute of(String text) {
        return new Texts(List.of(text));
    }

    static Attribute of(double... numbers) {
        return new Values(
                Atom.DOUBLE,
                Arrays.stream(numbers).mapToObj(Double::doubleToLongBits).toList());
    }

    static Attribute of(Channel numbers) {
        return new Values(
                numbers.type(),
                IntStream.range(0, numbers.length()).mapToObj(numbers::get).toList());
    }

    /** An unchangeable copy in the same order. */
    static Map<String, Attribute> copyOf(Map<String, Attribute> attributes) {
        return attributes.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(attributes));
    }
}
