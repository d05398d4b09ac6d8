package io.tilefuse.jit.run;

import io.tilefuse.model.tree.Primitive;

/** The static method that generated code calls for a primitive where Java has no operator. */
public record PrimitiveMethod(Class<?> owner, String name) {
    public static PrimitiveMethod of(Primitive primitive) {
        return switch (primitive) {
            case DIVIDE, REMAINDER, LESS, EQUAL, SELECT, POW ->
                new PrimitiveMethod(ScalarPrimitives.class, primitive.toString());
            case LESS_EQUAL -> new PrimitiveMethod(ScalarPrimitives.class, "lessEqual");
            case LN -> new PrimitiveMethod(Math.class, "log");
            default -> new PrimitiveMethod(Math.class, primitive.toString());
        };
    }

    /** Whether floats must be widened for the primitive's method, and its result narrowed. */
    public static boolean takesOnlyDoubles(Primitive primitive) {
        return switch (primitive) {
            case FLOOR, CEIL, SQRT -> true;
            default -> isTranscendental(primitive);
        };
    }

    public static boolean isTranscendental(Primitive primitive) {
        return switch (primitive) {
            case EXP, LN, LOG10, SIN, COS, TAN, SINH, COSH, TANH, ASIN, ACOS, ATAN, ATAN2, POW -> true;
            default -> false;
        };
    }
}
