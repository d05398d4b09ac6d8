package io.tilefuse.engine.random;

import io.tilefuse.engine.random.model.Binary;
import io.tilefuse.engine.random.model.Box;
import io.tilefuse.engine.random.model.Induced;
import io.tilefuse.engine.random.model.Kind;
import io.tilefuse.engine.random.model.ModelGeometry;
import io.tilefuse.engine.random.model.ModelRefusal;
import io.tilefuse.engine.random.model.ModelType;
import io.tilefuse.engine.random.model.ModelValue;
import io.tilefuse.engine.random.model.Undecided;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * An expression, as text and as a function from the values of the iterators around it to a value.
 *
 * @param outermost the first slot of an iterator that it depends on, or {@link #CLOSED}
 * @param sample its value at the iterators' first point, which tells its type, null set and extents
 */
record Term(String text, int outermost, ModelValue sample, Function<long[], ModelValue> meaning) {
    static final int CLOSED = Integer.MAX_VALUE;

    /** An expression that the model refuses, whatever is written around it. */
    static final class Failing extends RuntimeException {
        private static final long serialVersionUID = 1;

        final String text;

        Failing(String text, ModelRefusal refusal) {
            super(refusal.getMessage(), null, false, false);
            this.text = text;
        }
    }

    static Term closed(String text, ModelValue value) {
        return new Term(text, CLOSED, value, iterators -> value);
    }

    static Term of(String text, int outermost, RandomScope scope, Function<long[], ModelValue> meaning) {
        ModelValue sample = attempt(text, outermost, () -> meaning.apply(scope.firstPoint()));
        return outermost == CLOSED ? closed(text, sample) : new Term(text, outermost, sample, meaning);
    }

    /** Fills a format with the operands' texts, and applies the model to their values. */
    static Term apply(String format, List<Term> operands, Function<List<ModelValue>, ModelValue> operation) {
        String text = format.formatted(operands.stream().map(Term::text).toArray());
        int outermost = operands.stream().mapToInt(Term::outermost).min().orElseThrow();
        ModelValue sample = attempt(
                text,
                outermost,
                () -> operation.apply(operands.stream().map(Term::sample).toList()));
        return outermost == CLOSED
                ? closed(text, sample)
                : new Term(text, outermost, sample, iterators -> {
                    List<ModelValue> values = new ArrayList<>(operands.size());
                    operands.forEach(operand -> values.add(operand.asOperand(iterators)));
                    return operation.apply(values);
                });
    }

    private static ModelValue attempt(String text, int outermost, Supplier<ModelValue> computation) {
        try {
            return computation.get();
        } catch (ModelRefusal refusal) {
            Undecided.when(outermost != CLOSED, "only a closed expression is a query");
            throw new Failing(text, refusal);
        }
    }

    static Term literal(Kind kind, Number number) {
        if (kind.is64BitInteger()) {
            Kind half = kind.signed ? Kind.LONG : Kind.ULONG;
            return literal(half, half.convert(number)).cast(kind);
        }
        return closed("(" + spell(kind, number) + ")", ModelValue.scalar(kind, number));
    }

    static String spell(Kind kind, Number number) {
        String digits = number.toString().replace("NaN", "nan").replace("Infinity", "inf");
        return switch (kind) {
            case BOOL -> Boolean.toString(number.longValue() != 0);
            case CHAR -> digits + "c";
            case OCTET -> digits + "o";
            case USHORT -> digits + "us";
            case SHORT -> digits + "s";
            case ULONG -> digits + "ul";
            case FLOAT -> digits + "f";
            default -> digits;
        };
    }

    static String list(int count, IntFunction<Object> item) {
        return IntStream.range(0, count).mapToObj(item).map(Object::toString).collect(Collectors.joining(", "));
    }

    /** The engine need not compute an operand that makes no difference, so a failure in one decides nothing. */
    ModelValue asOperand(long[] iterators) {
        try {
            return meaning.apply(iterators);
        } catch (ModelRefusal refusal) {
            throw new Undecided("an operand fails");
        }
    }

    ModelType type() {
        return sample.type();
    }

    Box box() {
        return sample.box();
    }

    Term map(String format, UnaryOperator<ModelValue> operation) {
        return apply(format, List.of(this), values -> operation.apply(values.get(0)));
    }

    Term with(Binary operation, Term right) {
        return apply(
                operation.pattern,
                List.of(this, right),
                values -> Induced.binary(operation, values.get(0), values.get(1)));
    }

    Term cast(Kind kind) {
        return map("((" + kind + ")%s)", value -> Induced.cast(ModelType.of(kind), value));
    }

    Term band(int band, boolean byName) {
        return map("(%s." + (byName ? type().names().get(band) : band) + ")", value -> Induced.band(value, band));
    }

    static Term struct(List<Term> fields) {
        return apply("{" + list(fields.size(), field -> "%s") + "}", fields, Induced::struct);
    }

    /** This term with other bands and kinds, if it does not have them. */
    Term as(ModelType target) {
        if (type().kinds().equals(target.kinds())) {
            return this;
        }
        List<Term> bands = IntStream.range(0, target.bands())
                .mapToObj(n -> (type().isStruct() ? band(n % type().bands(), false) : this).cast(target.kind(n)))
                .toList();
        return target.isStruct() ? struct(bands) : bands.get(0);
    }

    Term movedTo(long[] lows) {
        long[] vector = Box.point(lows.length, axis -> lows[axis] - box().low(axis));
        return Arrays.equals(lows, box().lows())
                ? this
                : map("shift(%s, " + Arrays.toString(vector) + ")", value -> ModelGeometry.shift(value, vector));
    }
}
