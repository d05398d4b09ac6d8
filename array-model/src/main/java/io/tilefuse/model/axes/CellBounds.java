package io.tilefuse.model.axes;

import java.io.Serializable;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/**
 * How far each cell of an axis reaches. No lower bound is above its upper one, whichever way the axis runs, and cells
 * need not meet. Both lists are of the axis's own kind and length, and have no bounds themselves.
 *
 * @param climatological whether a step stands for the same part of each year between its bounds, as all Januaries do
 */
public record CellBounds<C extends Coordinates>(C lower, C upper, boolean climatological) implements Serializable {
    public CellBounds(C lower, C upper) {
        this(lower, upper, false);
    }

    public CellBounds<C> map(UnaryOperator<C> change) {
        return new CellBounds<>(change.apply(lower), change.apply(upper), climatological);
    }

    CellBounds<C> combine(CellBounds<C> others, BinaryOperator<C> how) {
        return new CellBounds<>(
                how.apply(lower, others.lower),
                how.apply(upper, others.upper),
                climatological || others.climatological);
    }
}
