package io.tilefuse.jit.interpreter;

import io.tilefuse.jit.run.ScalarPrimitives;
import io.tilefuse.model.tree.Primitive;

/** The primitives on ints, and on bools held as 0 or 1. */
final class IntOperations {
    private IntOperations() {}

    static Operation<int[], int[]> of(Primitive primitive) {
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
                        result[i] = ScalarPrimitives.divide(a[i], b[i]);
                    }
                };
            case REMAINDER ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = ScalarPrimitives.remainder(a[i], b[i]);
                    }
                };
            case AND ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = a[i] & b[i];
                    }
                };
            case OR ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = a[i] | b[i];
                    }
                };
            case XOR ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = a[i] ^ b[i];
                    }
                };
            case SHIFT_RIGHT ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = a[i] >> b[i];
                    }
                };
            case NOT ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = a[i] ^ 1;
                    }
                };
            case LESS ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = ScalarPrimitives.less(a[i], b[i]);
                    }
                };
            case LESS_EQUAL ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = ScalarPrimitives.lessEqual(a[i], b[i]);
                    }
                };
            case EQUAL ->
                (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = ScalarPrimitives.equal(a[i], b[i]);
                    }
                };
            default -> throw new IllegalArgumentException(primitive.name());
        };
    }
}
