package io.tilefuse.model.tile;

import io.tilefuse.model.space.Domain;
import java.util.Arrays;

/** The runs of cells that lie side by side in both of two boxes, within a part that they share. */
public final class CellRuns {
    /** Takes a run by its offsets in the two boxes. */
    public interface Visitor {
        void visit(int from, int to, int length);
    }

    private final Domain part;
    private final long[] fromStrides;
    private final long[] toStrides;
    private final int firstFrom;
    private final int firstTo;

    /** The runs span this axis and all after it. */
    private final int runAxis;

    public CellRuns(Domain part, Domain from, Domain to) {
        this.part = part;
        fromStrides = from.strides();
        toStrides = to.strides();
        firstFrom = offset(part, from);
        firstTo = offset(part, to);
        int axis = part.dimension() - 1;
        while (axis > 0 && part.extent(axis) == from.extent(axis) && part.extent(axis) == to.extent(axis)) {
            axis--;
        }
        runAxis = axis;
    }

    private static int offset(Domain part, Domain whole) {
        long offset = 0;
        for (int axis = 0; axis < part.dimension(); axis++) {
            offset = offset * whole.extent(axis) + part.lo(axis) - whole.lo(axis);
        }
        return (int) offset;
    }

    public void copy(Object source, Object target) {
        forEach((from, to, length) -> System.arraycopy(source, from, target, to, length));
    }

    /** Says in a mask that the cells are there. */
    public void mark(byte[] present) {
        forEach((from, to, length) -> Arrays.fill(present, to, to + length, (byte) 1));
    }

    public void forEach(Visitor visitor) {
        if (runAxis < 0) {
            visitor.visit(0, 0, 1);
        } else {
            walk(0, firstFrom, firstTo, visitor);
        }
    }

    private void walk(int axis, int from, int to, Visitor visitor) {
        int extent = (int) part.extent(axis);
        if (axis == runAxis) {
            visitor.visit(from, to, extent * (int) toStrides[axis]);
            return;
        }
        for (int n = 0; n < extent; n++) {
            walk(axis + 1, from + n * (int) fromStrides[axis], to + n * (int) toStrides[axis], visitor);
        }
    }
}
