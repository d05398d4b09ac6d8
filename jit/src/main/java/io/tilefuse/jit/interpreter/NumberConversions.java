package io.tilefuse.jit.interpreter;

import io.tilefuse.jit.ir.MachineType;

/** The conversions between number types. */
final class NumberConversions {
    private NumberConversions() {}

    static Operation<?, ?> of(MachineType from, MachineType to) {
        return switch (from) {
            case BOOL, INT -> fromInts(to);
            case LONG -> fromLongs(to);
            case FLOAT -> fromFloats(to);
            case DOUBLE -> fromDoubles(to);
        };
    }

    private static Operation<int[], ?> fromInts(MachineType to) {
        return switch (to) {
            case LONG ->
                (Operation<int[], long[]>) (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = a[i];
                    }
                };
            case FLOAT ->
                (Operation<int[], float[]>) (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = (float) a[i];
                    }
                };
            case DOUBLE ->
                (Operation<int[], double[]>) (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = a[i];
                    }
                };
            default -> throw new IllegalArgumentException(to.name());
        };
    }

    private static Operation<long[], ?> fromLongs(MachineType to) {
        return switch (to) {
            case INT ->
                (Operation<long[], int[]>) (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = (int) a[i];
                    }
                };
            case FLOAT ->
                (Operation<long[], float[]>) (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = (float) a[i];
                    }
                };
            case DOUBLE ->
                (Operation<long[], double[]>) (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = (double) a[i];
                    }
                };
            default -> throw new IllegalArgumentException(to.name());
        };
    }

    private static Operation<float[], ?> fromFloats(MachineType to) {
        return switch (to) {
            case INT ->
                (Operation<float[], int[]>) (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = (int) a[i];
                    }
                };
            case LONG ->
                (Operation<float[], long[]>) (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = (long) a[i];
                    }
                };
            case DOUBLE ->
                (Operation<float[], double[]>) (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = a[i];
                    }
                };
            default -> throw new IllegalArgumentException(to.name());
        };
    }

    private static Operation<double[], ?> fromDoubles(MachineType to) {
        return switch (to) {
            case INT ->
                (Operation<double[], int[]>) (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = (int) a[i];
                    }
                };
            case LONG ->
                (Operation<double[], long[]>) (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = (long) a[i];
                    }
                };
            case FLOAT ->
                (Operation<double[], float[]>) (a, b, result, count) -> {
                    for (int i = 0; i < count; i++) {
                        result[i] = (float) a[i];
                    }
                };
            default -> throw new IllegalArgumentException(to.name());
        };
    }
}
