package io.tilefuse.model.plan;

import io.tilefuse.model.space.Domain;
import java.io.Serializable;
import java.util.OptionalInt;
import java.util.StringJoiner;

/** An affine function of the position in a loop nest. Over its loops' space it stays within a domain's limits. */
public final class Linear implements Serializable {
    private static final long serialVersionUID = 1;

    private final long constant;
    private final long[] factors;

    public Linear(long constant, long[] factors) {
        this.constant = constant;
        this.factors = factors.clone();
    }

    /** The function that gives the position on one of several axes. */
    public static Linear axis(int axis, int axes) {
        long[] factors = new long[axes];
        factors[axis] = 1;
        return new Linear(0, factors);
    }

    public long factor(int axis) {
        return factors[axis];
    }

    /** The value at the lowest corner of the box. */
    public long atOrigin(Domain box) {
        long value = constant;
        for (int axis = 0; axis < factors.length; axis++) {
            value += factors[axis] * box.lo(axis);
        }
        return value;
    }

    public long least(Domain box) {
        long value = constant;
        for (int axis = 0; axis < factors.length; axis++) {
            value += factors[axis] * (factors[axis] > 0 ? box.lo(axis) : box.hi(axis));
        }
        return value;
    }

    public long greatest(Domain box) {
        long value = constant;
        for (int axis = 0; axis < factors.length; axis++) {
            value += factors[axis] * (factors[axis] > 0 ? box.hi(axis) : box.lo(axis));
        }
        return value;
    }

    /** The axis along which the value changes most within the box, if it changes. */
    public OptionalInt mainAxis(Domain box) {
        int main = -1;
        long widest = 0;
        for (int axis = 0; axis < factors.length; axis++) {
            long change = Math.abs(factors[axis]) * (box.extent(axis) - 1);
            if (change > widest) {
                main = axis;
                widest = change;
            }
        }
        return main < 0 ? OptionalInt.empty() : OptionalInt.of(main);
    }

    @Override
    public String toString() {
        StringJoiner sum = new StringJoiner("+");
        for (int axis = 0; axis < factors.length; axis++) {
            if (factors[axis] != 0) {
                sum.add((factors[axis] == 1 ? "" : factors[axis] == -1 ? "-" : factors[axis] + "*") + "i" + axis);
            }
        }
        if (constant != 0 || sum.length() == 0) {
            sum.add(Long.toString(constant));
        }
        return sum.toString().replace("+-", "-");
    }
}
