package io.tilefuse.jit.interpreter;

import io.tilefuse.model.tree.Primitive;
import java.util.function.DoubleBinaryOperator;

/** The primitives on floats. */
final class FloatOperations {
    private FloatOperations() {}

    static Operation<float[], float[]> of(Primitive primitive) {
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
                        result[i] = (float) Math.floor(a[i]);
                    }
                };
            case CEIL ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = (float) Math.ceil(a[i]);
                    }
                };
            case SQRT ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = (float) Math.sqrt(a[i]);
                    }
                };
            default -> each(DoubleOperations.transcendental(primitive));
        };
    }

    static Operation<float[], int[]> comparison(Primitive primitive) {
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

    private static Operation<float[], float[]> each(DoubleBinaryOperator function) {
        return (a, b, result, count) -> {
            for (int i = 0; i < count; i++) {
                result[i] = (float) function.applyAsDouble(a[i], b[i]);
            }
        };
    }
}
