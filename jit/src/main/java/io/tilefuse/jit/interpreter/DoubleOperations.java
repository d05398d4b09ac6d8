package io.tilefuse.jit.interpreter;

import io.tilefuse.jit.run.ScalarPrimitives;
import io.tilefuse.model.tree.Primitive;
import java.util.function.DoubleBinaryOperator;

/** The primitives on doubles. */
final class DoubleOperations {
    private DoubleOperations() {}

    static Operation<double[], double[]> of(Primitive primitive) {
        return switch (primitive) {
            case ADD ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = a[i] + b[i];
                    }
                };
            case SUBTRACT ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = a[i] - b[i];
                    }
                };
            case MULTIPLY ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = a[i] * b[i];
                    }
                };
            case MIN ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = Math.min(a[i], b[i]);
                    }
                };
            case MAX ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = Math.max(a[i], b[i]);
                    }
                };
            case ABS ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = Math.abs(a[i]);
                    }
                };
            case DIVIDE ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = a[i] / b[i];
                    }
                };
            case REMAINDER ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = a[i] % b[i];
                    }
                };
            case FLOOR ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = Math.floor(a[i]);
                    }
                };
            case CEIL ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = Math.ceil(a[i]);
                    }
                };
            case SQRT ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = Math.sqrt(a[i]);
                    }
                };
            default -> each(transcendental(primitive));
        };
    }

    static Operation<double[], int[]> comparison(Primitive primitive) {
        return switch (primitive) {
            case LESS ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = a[i] < b[i] ? 1 : 0;
                    }
                };
            case LESS_EQUAL ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = a[i] <= b[i] ? 1 : 0;
                    }
                };
            case EQUAL ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = a[i] == b[i] ? 1 : 0;
                    }
                };
            default -> throw new IllegalArgumentException(primitive.name());
        };
    }

    private static Operation<double[], double[]> each(DoubleBinaryOperator function) {
        return (a, b, result, count) -> {
            for (int i = 0; i < count; i++) {
                result[i] = function.applyAsDouble(a[i], b[i]);
            }
        };
    }

    /** These take so long that a call for each cell does not show. */
    static DoubleBinaryOperator transcendental(Primitive primitive) {
        return switch (primitive) {
            case EXP -> (a, b) -> Math.exp(a);
            case LN -> (a, b) -> Math.log(a);
            case LOG10 -> (a, b) -> Math.log10(a);
            case SIN -> (a, b) -> Math.sin(a);
            case COS -> (a, b) -> Math.cos(a);
            case TAN -> (a, b) -> Math.tan(a);
            case SINH -> (a, b) -> Math.sinh(a);
            case COSH -> (a, b) -> Math.cosh(a);
            case TANH -> (a, b) -> Math.tanh(a);
            case ASIN -> (a, b) -> Math.asin(a);
            case ACOS -> (a, b) -> Math.acos(a);
            case ATAN -> (a, b) -> Math.atan(a);
            case ATAN2 -> Math::atan2;
            case POW -> ScalarPrimitives::pow;
            default -> throw new IllegalArgumentException(primitive.name());
        };
    }
}
