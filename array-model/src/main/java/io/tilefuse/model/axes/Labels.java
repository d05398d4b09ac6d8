package io.tilefuse.model.axes;

import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/** Coordinates that are texts. */
public record Labels(List<String> texts) implements Coordinates {
    public Labels {
        texts = List.copyOf(texts);
    }

    @Override
    public long size() {
        return texts.size();
    }

    @Override
    public String spell(long offset) {
        return texts.get((int) offset);
    }

    @Override
    public Labels pick(long count, LongUnaryOperator offsets) {
        return new Labels(
                Coordinates.listing(count).map(offsets).mapToObj(this::spell).toList());
    }

    @Override
    public Optional<Coordinates> followedBy(Coordinates others) {
        return others instanceof Labels next
                ? Optional.of(new Labels(
                        Stream.concat(texts.stream(), next.texts.stream()).toList()))
                : Optional.empty();
    }

    @Override
    public boolean matches(Coordinates others) {
        return equals(others);
    }
}
