package io.tilefuse.model.axes;

import io.tilefuse.api.ErrorCode;
import java.io.Serializable;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** One coordinate for each cell along an axis. They go by offset from the axis's lower bound. */
public sealed interface Coordinates extends Serializable permits Numbers, Times, Labels, MeshLines {
    /** Past this, coordinates that have to be listed one by one are refused. */
    int MOST_LISTED = (int) Math.min(1 << 24, Runtime.getRuntime().maxMemory() / 128);

    long size();

    /** How far the cells reach, if that is recorded. Whatever picks or joins coordinates keeps it. */
    default Optional<? extends CellBounds<?>> bounds() {
        return Optional.empty();
    }

    default Coordinates withoutBounds() {
        return this;
    }

    /** A coordinate as people write it. */
    String spell(long offset);

    /** The coordinates at {@code offsets(0)} to {@code offsets(count - 1)}. */
    Coordinates pick(long count, LongUnaryOperator offsets);

    /** Every {@code step}th coordinate from the offset {@code first} on. The step may be negative. */
    default Coordinates stride(long first, long step, long count) {
        return pick(count, n -> first + n * step);
    }

    default Coordinates reversed() {
        return stride(size() - 1, -1, size());
    }

    /** These and then the others, if they are of one kind. */
    Optional<Coordinates> followedBy(Coordinates others);

    /** Whether both name the same places, but for the rounding that files bring. */
    boolean matches(Coordinates others);

    /** For a message: {@code 45.25 to 57.75 (26 values)}. */
    default String describe() {
        if (size() <= 4) {
            return LongStream.range(0, size()).mapToObj(this::spell).collect(Collectors.joining(", "));
        }
        return "%s, %s ... %s (%d values)".formatted(spell(0), spell(1), spell(size() - 1), size());
    }

    /** The offsets of a list of this many coordinates, if it may be made. */
    static LongStream listing(long count) {
        if (count > MOST_LISTED) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("an axis may list at most %d coordinates, not %d", MOST_LISTED, count)
                    .advise("The limit is lower on a heap of less than 2 GB.");
        }
        return LongStream.range(0, count);
    }

    /** Those of a run of offsets. Past the ends they are known only for evenly spaced numbers. */
    default Optional<Coordinates> window(long first, long count) {
        if (first >= 0 && first + count <= size()) {
            return Optional.of(count == size() ? this : stride(first, 1, count));
        }
        return this instanceof Numbers numbers && numbers.spacing().isPresent()
                ? Optional.of(
                        new RegularNumbers(numbers.get(0), numbers.spacing().getAsDouble(), size())
                                .stride(first, 1, count))
                : Optional.empty();
    }
}
