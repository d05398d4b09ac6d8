package io.tilefuse.engine.random;

import io.tilefuse.engine.random.model.Kind;
import io.tilefuse.engine.random.model.ModelValue;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/** An integer expression of iterators, with bounds on its value. */
record RandomIndex(String text, int outermost, long least, long greatest, ToLongFunction<long[]> meaning) {
    static RandomIndex constant(long value) {
        return new RandomIndex(Long.toString(value), Term.CLOSED, value, value, iterators -> value);
    }

    static int outermost(List<RandomIndex> indices) {
        return indices.stream().mapToInt(RandomIndex::outermost).min().orElse(Term.CLOSED);
    }

    long at(long[] iterators) {
        return meaning.applyAsLong(iterators);
    }

    long span() {
        return greatest - least + 1;
    }

    RandomIndex plus(RandomIndex other) {
        return new RandomIndex(
                text + " + " + other.text,
                Math.min(outermost, other.outermost),
                least + other.least,
                greatest + other.greatest,
                iterators -> at(iterators) + other.at(iterators));
    }

    RandomIndex plus(long offset) {
        return offset == 0 ? this : outermost == Term.CLOSED ? constant(least + offset) : plus(constant(offset));
    }

    RandomIndex startingAt(long start) {
        return plus(start - least);
    }

    RandomIndex times(long factor) {
        return monotonic("(%s) * " + factor, x -> x * factor);
    }

    RandomIndex div(long divisor) {
        return monotonic("div(%s, " + divisor + ")", x -> x / divisor);
    }

    RandomIndex mod(long divisor) {
        return new RandomIndex(
                "mod(" + text + ", " + divisor + ")",
                outermost,
                least < 0 ? 1 - divisor : 0,
                divisor - 1,
                iterators -> at(iterators) % divisor);
    }

    RandomIndex clamped(long low, long high) {
        return monotonic("((%s) max " + low + " min " + high + ")", x -> Math.min(Math.max(x, low), high));
    }

    private RandomIndex monotonic(String format, UnaryOperator<Long> function) {
        long first = function.apply(least);
        long last = function.apply(greatest);
        return new RandomIndex(
                format.formatted(text),
                outermost,
                Math.min(first, last),
                Math.max(first, last),
                iterators -> function.apply(at(iterators)));
    }

    Term term(RandomScope scope) {
        return Term.of("(" + text + ")", outermost, scope, iterators -> ModelValue.scalar(Kind.LONG, at(iterators)));
    }
}
