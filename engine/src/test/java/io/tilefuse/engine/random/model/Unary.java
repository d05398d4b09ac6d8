package io.tilefuse.engine.random.model;

import java.math.BigInteger;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;

/** The functions of one number. */
public enum Unary {
    NOT(x -> 1 - x),
    ABS(Math::abs),
    SQRT(Math::sqrt),
    CEIL(Math::ceil),
    FLOOR(Math::floor),
    ROUND(x -> Math.copySign(Math.abs(x % 1) >= 0.5 ? Math.ceil(Math.abs(x)) : Math.floor(Math.abs(x)), x)),
    EXP(StrictMath::exp),
    LOG(StrictMath::log10),
    LN(StrictMath::log),
    SIN(StrictMath::sin),
    COS(StrictMath::cos),
    TAN(StrictMath::tan),
    SINH(StrictMath::sinh),
    COSH(StrictMath::cosh),
    TANH(StrictMath::tanh),
    ARCSIN(StrictMath::asin),
    ARCCOS(StrictMath::acos),
    ARCTAN(StrictMath::atan);

    private final DoubleUnaryOperator function;

    Unary(DoubleUnaryOperator function) {
        this.function = function;
    }

    static Number withinTwoUlps(Kind kind, double exact) {
        double rounded = kind.convert(exact).doubleValue();
        double ulp = kind == Kind.FLOAT ? Math.ulp((float) rounded) : Math.ulp(rounded);
        return Double.isFinite(rounded) ? new Approximate(rounded, 2 * ulp) : (Number) rounded;
    }

    public boolean isTranscendental() {
        return compareTo(EXP) >= 0;
    }

    public ModelValue apply(ModelValue operand) {
        ModelType type = operand.type().with(band -> resultOf(operand.type().kind(band)));
        return ModelValue.of(type, operand.box(), operand.nulls(), (band, cell) -> {
            Number x = operand.at(band, cell);
            return x == null ? null : operand.nulls().has(x) ? type.kind(band).convert(x) : apply(type.kind(band), x);
        });
    }

    private Kind resultOf(Kind operand) {
        ModelRefusal.unless(this != NOT || operand == Kind.BOOL, "not needs a bool");
        return this == NOT || this == ABS ? operand : operand.isWide() ? Kind.DOUBLE : Kind.FLOAT;
    }

    private Number apply(Kind result, Number x) {
        if (this == ABS && !result.isFloating()) {
            // Integer arithmetic wraps at 32 bits and fails at 64. Only a narrower result is left to saturate.
            BigInteger exact = Kind.whole(x).abs();
            return result.bits < 32
                    ? result.convert(exact)
                    : result.bits == 32 ? result.wrap(exact) : result.exactly(exact);
        }
        double y = function.applyAsDouble(x.doubleValue());
        return isTranscendental() ? withinTwoUlps(result, y) : result.convert(y);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
