package io.tilefuse.engine.random;

import io.tilefuse.engine.random.model.Kind;
import io.tilefuse.engine.random.model.Value;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/** An integer expression of iterators, with bounds on its value. */
record Index(String text, int outermost, long least, long greatest, ToLongFunction<long[]> meaning) {
    static Index constant(long value) {
        return new Index(Long.toString(value), Term.CLOSED, value, value, iterators -> value);
    }

    static int outermost(List<Index> indices) {
        return indices.stream().mapToInt(Index::outermost).min().orElse(Term.CLOSED);
    }

    long at(long[] iterators) {
        return meaning.applyAsLong(iterators);
    }

    long span() {
        return greatest - least + 1;
    }

    Index plus(Index other) {
        return new Index(
                text + " + " + other.text,
                Math.min(outermost, other.outermost),
                least + other.least,
                greatest + other.greatest,
                iterators -> at(iterators) + other.at(iterators));
    }

    Index plus(long offset) {
        return offset == 0 ? this : outermost == Term.CLOSED ? constant(least + offset) : plus(constant(offset));
    }

    Index startingAt(long start) {
        return plus(start - least);
    }

    Index times(long factor) {
        return monotonic("(%s) * " + factor, x -> x * factor);
    }

    Index div(long divisor) {
        return monotonic("div(%s, " + divisor + ")", x -> x / divisor);
    }

    Index mod(long divisor) {
        return new Index(
                "mod(" + text + ", " + divisor + ")",
                outermost,
                least < 0 ? 1 - divisor : 0,
                divisor - 1,
                iterators -> at(iterators) % divisor);
    }

    Index clamped(long low, long high) {
        return monotonic("((%s) max " + low + " min " + high + ")", x -> Math.min(Math.max(x, low), high));
    }

    private Index monotonic(String format, UnaryOperator<Long> function) {
        long first = function.apply(least);
        long last = function.apply(greatest);
        return new Index(
                format.formatted(text),
                outermost,
                Math.min(first, last),
                Math.max(first, last),
                iterators -> function.apply(at(iterators)));
    }

    Term term(Scope scope) {
        return Term.of("(" + text + ")", outermost, scope, iterators -> Value.scalar(Kind.LONG, at(iterators)));
    }
}
