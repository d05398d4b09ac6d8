package io.tilefuse.engine.random;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;

/** Seeded choices. */
final class Dice {
    private final Random random;

    Dice(long seed) {
        // Neighbouring seeds would begin with nearly the same draws.
        random = new Random(new Random(seed).nextLong() * 0x9E3779B97F4A7C15L);
    }

    int below(int limit) {
        return random.nextInt(limit);
    }

    long between(long least, long greatest) {
        return random.nextLong(least, greatest + 1);
    }

    boolean oneIn(int odds) {
        return below(odds) == 0;
    }

    long bits() {
        return random.nextLong();
    }

    double gaussian() {
        return random.nextGaussian();
    }

    <T> T among(List<T> options) {
        return options.get(below(options.size()));
    }

    @SafeVarargs
    final <T> T of(T... options) {
        return options[below(options.length)];
    }

    <T> T among(T[] options, Predicate<T> allowed) {
        return among(Arrays.stream(options).filter(allowed).toList());
    }
}
