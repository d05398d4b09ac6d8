package io.tilefuse.views;

import io.tilefuse.api.ErrorCode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The options of a request, by name. */
public interface ViewOptions {
    Optional<String> get(String name);

    /** The numbers of a list with commas, or none. */
    default <T> List<T> numbers(String name, Function<String, T> reader) {
        try {
            return get(name).filter(text -> !text.isEmpty()).stream()
                    .flatMap(text -> Stream.of(text.split(",", -1)))
                    .map(item -> reader.apply(item.strip()))
                    .toList();
        } catch (NumberFormatException wrong) {
            throw ErrorCode.BAD_OPERAND.error("the parameter %s must be numbers with commas between them", name);
        }
    }
}
