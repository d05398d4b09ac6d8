package io.tilefuse.model.plan;

import io.tilefuse.model.space.Domain;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * A read of a supply through an affine index map.
 *
 * @param coordinates one for each axis of the supply
 * @param needed the part of the reader's space where the value matters; elsewhere nothing is fetched
 */
public record Access(Supply supply, List<Linear> coordinates, Domain needed) implements Serializable {
    /** The smallest box that holds all the places read from a box of the reader's space. */
    public Domain image(Domain box) {
        long[] lo = new long[coordinates.size()];
        long[] hi = new long[lo.length];
        for (int axis = 0; axis < lo.length; axis++) {
            lo[axis] = coordinates.get(axis).least(box);
            hi[axis] = coordinates.get(axis).greatest(box);
        }
        return Domain.of(lo, hi);
    }

    /** Bounds inference: the region of the supply that a box of the reader's space needs, halos included. */
    public Optional<Domain> footprint(Domain box) {
        return box.intersection(needed).flatMap(part -> image(part).intersection(supply.domain()));
    }

    /** Whether the place read changes along an axis of the reader's space. */
    public boolean moves(int axis) {
        for (Linear coordinate : coordinates) {
            if (coordinate.factor(axis) != 0) {
                return true;
            }
        }
        return false;
    }

    /** Whether steps along an axis of the reader's space go from a cell to the next one in memory. */
    public boolean isContiguous(int axis) {
        for (int n = 0; n < coordinates.size(); n++) {
            if (coordinates.get(n).factor(axis) != (n == coordinates.size() - 1 ? 1 : 0)) {
                return false;
            }
        }
        return !coordinates.isEmpty();
    }
}
