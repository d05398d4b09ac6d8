package io.tilefuse.optimizer.bind;

import io.tilefuse.optimizer.value.Offsets;
import io.tilefuse.optimizer.value.Value;
import java.util.stream.Collectors;

/** Turns the value of a whole {@code select} into what the engine sends. */
record Answers(Binder binder) {
    Answer of(Value value) {
        if (value instanceof Value.Encoded encoded) {
            return new Answer.Encoded(encoded.encoding(), binder.planning().filled(encoded.cells()));
        }
        if (value instanceof Value.Text text) {
            return new Answer.Text(Answer.Kind.STRING, text.text());
        }
        if (value instanceof Value.Bounds) {
            return new Answer.Text(Answer.Kind.INTERVAL, spelled(value));
        }
        if (value instanceof Value.Tuple tuple) {
            String text = tuple.items().stream().map(this::spelled).collect(Collectors.joining(",", "[", "]"));
            return new Answer.Text(tuple.isPoint() ? Answer.Kind.POINT : Answer.Kind.DOMAIN, text);
        }
        return new Answer.Raw(binder.planning().filled(binder.cells(value)));
    }

    private String spelled(Value item) {
        Coordinates coordinates = binder.coordinates();
        return item instanceof Value.Bounds bounds
                ? coordinates.interval(bounds).toString()
                : Long.toString(Offsets.known(coordinates.of(item)));
    }
}
