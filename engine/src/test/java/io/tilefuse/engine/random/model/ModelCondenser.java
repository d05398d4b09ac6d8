package io.tilefuse.engine.random.model;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The ways to make one number of many. */
public enum ModelCondenser {
    ADD_CELLS("add_cells"),
    AVG_CELLS("avg_cells"),
    MIN_CELLS("min_cells"),
    MAX_CELLS("max_cells"),
    COUNT_CELLS("count_cells"),
    SOME_CELLS("some_cells"),
    ALL_CELLS("all_cells"),
    VAR_POP("var_pop"),
    VAR_SAMP("var_samp"),
    STDDEV_POP("stddev_pop"),
    STDDEV_SAMP("stddev_samp"),
    SUM("+"),
    PRODUCT("*"),
    MIN("min"),
    MAX("max"),
    AND("and"),
    OR("or"),
    XOR("xor");

    private final String spelling;

    ModelCondenser(String spelling) {
        this.spelling = spelling;
    }

    /** Whether this is an operator of {@code condense}, rather than a function of an array. */
    public boolean isOperator() {
        return compareTo(SUM) >= 0;
    }

    public boolean needsBool() {
        return switch (this) {
            case COUNT_CELLS, SOME_CELLS, ALL_CELLS, AND, OR, XOR -> true;
            default -> false;
        };
    }

    public ModelValue ofCells(ModelValue array, boolean inMarray) {
        ModelType type = array.type().with(band -> resultOf(array.type().kind(band), inMarray));
        return ModelValue.of(
                type,
                Box.SCALAR,
                Nulls.NONE,
                (band, cell) ->
                        reduce(type.kind(band), array.nulls(), array.box().cells(), n -> array.at(band, n)));
    }

    /** Combines terms cell by cell. They have the type, domain and null set of the pattern, and there may be none. */
    public ModelValue ofTerms(ModelValue pattern, List<ModelValue> terms, boolean inMarray) {
        ModelType type =
                pattern.type().with(band -> resultOf(pattern.type().kind(band), inMarray || !pattern.isScalar()));
        Nulls nulls = pattern.isScalar() ? Nulls.NONE : pattern.nulls();
        if (type.isStruct() && (this == MIN || this == MAX) && !terms.isEmpty()) {
            terms.forEach(ModelCondenser::requireOrdered);
            Binary pick = this == MIN ? Binary.MIN : Binary.MAX;
            return terms.stream()
                    .reduce(terms.get(0), (a, b) -> Induced.binary(pick, a, b))
                    .with(nulls);
        }
        return ModelValue.of(
                type,
                pattern.box(),
                nulls,
                (band, cell) -> reduce(
                        type.kind(band),
                        pattern.nulls(),
                        terms.size(),
                        n -> terms.get(n).at(band, cell)));
    }

    private static void requireOrdered(ModelValue structs) {
        for (Number[] band : structs.numbers()) {
            for (Number x : band) {
                Undecided.when(
                        x == null || Double.isNaN(x.doubleValue()) || x.equals(-0.0), "the pick depends on the order");
            }
        }
    }

    private Kind resultOf(Kind operand, boolean narrow) {
        ModelRefusal.unless(!needsBool() || operand == Kind.BOOL, "this condenser needs bools");
        return switch (this) {
            case ADD_CELLS, COUNT_CELLS, SUM, PRODUCT ->
                operand.isFloating()
                        ? Kind.DOUBLE
                        : Kind.integer(narrow && !operand.is64BitInteger() ? 32 : 64, operand.signed);
            case AVG_CELLS, VAR_POP, VAR_SAMP, STDDEV_POP, STDDEV_SAMP -> Kind.DOUBLE;
            default -> operand;
        };
    }

    private Number reduce(Kind result, Nulls nulls, int count, IntFunction<@Nullable Number> operand) {
        List<Number> numbers = new ArrayList<>();
        Number firstNull = null;
        for (int n = 0; n < count; n++) {
            Number x = operand.apply(n);
            if (x != null && !nulls.has(x)) {
                numbers.add(x);
            } else if (firstNull == null) {
                firstNull = x;
            }
        }
        return numbers.isEmpty() && firstNull != null ? result.convert(firstNull) : reduce(result, numbers);
    }

    private Number reduce(Kind result, List<Number> numbers) {
        return switch (this) {
            case ADD_CELLS, COUNT_CELLS, SUM ->
                result.isFloating() ? ModelStatistics.sum(numbers, 1) : sum(result, numbers);
            case PRODUCT -> result.isFloating() ? ModelStatistics.product(numbers) : product(result, numbers);
            case AVG_CELLS -> ModelStatistics.sum(numbers, numbers.size());
            case VAR_POP, STDDEV_POP -> ModelStatistics.spread(numbers, numbers.size(), this == STDDEV_POP);
            case VAR_SAMP, STDDEV_SAMP ->
                ModelStatistics.spread(numbers, Math.max(1, numbers.size() - 1), this == STDDEV_SAMP);
            case MIN_CELLS, MIN -> extreme(Binary.MIN, result.convert(Double.POSITIVE_INFINITY), numbers);
            case MAX_CELLS, MAX ->
                extreme(Binary.MAX, result == Kind.BOOL ? 0L : result.convert(Double.NEGATIVE_INFINITY), numbers);
            case SOME_CELLS, OR -> Kind.truth(numbers.contains(1L));
            case ALL_CELLS, AND -> Kind.truth(!numbers.contains(0L));
            case XOR -> numbers.stream().mapToLong(Number::longValue).sum() % 2;
        };
    }

    private static Number sum(Kind result, List<Number> numbers) {
        BigInteger sum = BigInteger.ZERO;
        BigInteger magnitude = BigInteger.ZERO;
        for (Number x : numbers) {
            sum = sum.add(Kind.whole(x));
            magnitude = magnitude.add(Kind.whole(x).abs());
        }
        Number exact = result.exactly(sum);
        Undecided.when(result.signed && magnitude.bitLength() >= Long.SIZE, "a partial sum may overflow");
        return exact;
    }

    private static Number product(Kind result, List<Number> numbers) {
        BigInteger product = BigInteger.ONE;
        for (Number x : numbers) {
            if (!x.equals(0L) && product.bitLength() <= Long.SIZE) {
                product = product.multiply(Kind.whole(x));
            }
        }
        if (numbers.contains(0L)) {
            Undecided.when(product.bitLength() >= result.bits - 1, "a partial product may overflow");
            return 0L;
        }
        return result.exactly(product);
    }

    private Number extreme(Binary pick, Number neutral, List<Number> numbers) {
        List<Number> ordered =
                numbers.stream().filter(x -> !Double.isNaN(x.doubleValue())).toList();
        Undecided.when(isOperator() && ordered.size() < numbers.size(), "with NaN, the pick depends on the order");
        if (ordered.isEmpty()) {
            return numbers.isEmpty() ? neutral : Double.NaN;
        }
        Number best = ordered.stream().reduce(neutral, (a, b) -> pick.apply(Kind.DOUBLE, a, b));
        boolean eitherZero = best.doubleValue() == 0 && ordered.contains(0.0) && ordered.contains(-0.0);
        return eitherZero ? new Approximate(0, 0) : best;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
