package io.tilefuse.jit.interpreter;

import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.model.tree.Primitive;

/**
 * A primitive of one or two operands over the first cells of arrays. The result may be one of the operands.
 *
 * @param <A> the operands' array type
 * @param <R> the result's array type
 */
public interface Operation<A, R> {
    /** A primitive of one operand ignores {@code b}. */
    void apply(A a, A b, R result, int count);

    /** The form of any primitive but select for these types, whose arrays the caller must then pass. */
    @SuppressWarnings("unchecked")
    static Operation<Object, Object> of(Primitive primitive, MachineType result, MachineType operand) {
        Operation<?, ?> operation;
        if (primitive == Primitive.CONVERT) {
            operation = NumberConversions.of(operand, result);
        } else {
            boolean compares = primitive.isComparison();
            operation = switch (operand) {
                case BOOL, INT -> IntOperations.of(primitive);
                case LONG -> compares ? LongOperations.comparison(primitive) : LongOperations.of(primitive);
                case FLOAT -> compares ? FloatOperations.comparison(primitive) : FloatOperations.of(primitive);
                case DOUBLE -> compares ? DoubleOperations.comparison(primitive) : DoubleOperations.of(primitive);
            };
        }
        return (Operation<Object, Object>) operation;
    }
}
