package io.tilefuse.geometry.shape;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;

/** What the tests of this package share. */
final class ShapeSamples {
    private ShapeSamples() {}

    /** Vertices as a query writes them: "0 0, 4 2". */
    static Vertices vertices(String text) {
        return Vertices.of(Arrays.stream(text.split(", "))
                .map(point -> Arrays.stream(point.split(" "))
                        .mapToLong(Long::parseLong)
                        .toArray())
                .toList());
    }

    static Vertices random(Random random, int count, int dimension, long reach) {
        return Vertices.of(
                Stream.generate(() -> random.longs(dimension, -reach, reach + 1).toArray())
                        .limit(count)
                        .toList());
    }

    static void assertRefused(ErrorCode code, Runnable work) {
        assertThatExceptionOfType(RasqlException.class)
                .isThrownBy(work::run)
                .matches(error -> error.number() == code.number(), "has the number " + code.number());
    }
}
