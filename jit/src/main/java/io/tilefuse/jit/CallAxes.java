package io.tilefuse.jit;

import io.tilefuse.jit.ir.CallerStream;
import io.tilefuse.jit.ir.CallerStream.Role;
import java.util.List;

/**
 * The axes of a call, rearranged for long rows: those of one cell are dropped, neighbours that every operand crosses in
 * even steps become one, and a very short innermost axis changes places with a long one. Axis 0 is the innermost here,
 * and there are always at least two: columns and rows. An ordered call keeps the axes that it has.
 */
final class CallAxes {
    /** Rows shorter than this leave vectors empty, which costs more than packing strided cells does. */
    private static final int SHORT_ROW = 16;

    private final List<CallerStream> ports;
    private final int[] extents;
    private final long[][] strides;
    private int count;

    CallAxes(List<CallerStream> ports, KernelCall call) {
        this.ports = ports;
        int given = call.extents().length;
        extents = new int[given + 2];
        strides = new long[given + 2][];
        for (int axis = given - 1; axis >= 0; axis--) {
            if (call.ordered()) {
                add(call.extents()[axis], stridesAlong(axis, call));
            } else if (call.extents()[axis] != 1) {
                addOuter(call.extents()[axis], stridesAlong(axis, call));
            }
        }
        if (!call.ordered()) {
            moveInnermost(chooseColumns());
        }
        if (count == 1) {
            addUnit();
        }
    }

    int count() {
        return count;
    }

    int extent(int axis) {
        return extents[axis];
    }

    /** One stride for each port. */
    long[] strides(int axis) {
        return strides[axis];
    }

    private long[] stridesAlong(int axis, KernelCall call) {
        long[] along = new long[ports.size()];
        for (int i = 0; i < along.length; i++) {
            CallerStream port = ports.get(i);
            along[i] = port.role() == Role.RAMP
                    ? call.ramps().get(port.index()).strides()[axis]
                    : operand(port, call).strides()[axis];
        }
        return along;
    }

    static Operand operand(CallerStream port, KernelCall call) {
        return (port.role() == Role.INPUT ? call.inputs() : call.outputs()).get(port.index());
    }

    private void addOuter(int extent, long[] along) {
        if (count > 0 && continues(count - 1, extent, along)) {
            extents[count - 1] *= extent;
        } else {
            add(extent, along);
        }
    }

    private void add(int extent, long[] along) {
        extents[count] = extent;
        strides[count++] = along;
    }

    private boolean continues(int inner, int extent, long[] along) {
        for (int port = 0; port < along.length; port++) {
            if (along[port] != strides[inner][port] * extents[inner]) {
                return false;
            }
        }
        return (long) extents[inner] * extent <= Integer.MAX_VALUE;
    }

    private int addUnit() {
        add(1, new long[ports.size()]);
        return count - 1;
    }

    private int chooseColumns() {
        int best = -1;
        for (int axis = 0; axis < count && (best < 0 || extents[best] < SHORT_ROW); axis++) {
            if ((best < 0 || extents[axis] / 2 > extents[best]) && suitsEveryPort(axis)) {
                best = axis;
            }
        }
        return best < 0 ? addUnit() : best;
    }

    private boolean suitsEveryPort(int axis) {
        for (int i = 0; i < ports.size(); i++) {
            CallerStream port = ports.get(i);
            boolean moves = strides[axis][i] != 0;
            // The lanes of a vector cannot accumulate into one place.
            if (moves ? !port.varies() : port.role() == Role.ACCUMULATE) {
                return false;
            }
        }
        return true;
    }

    private void moveInnermost(int axis) {
        int extent = extents[axis];
        long[] along = strides[axis];
        for (int place = axis; place > 0; place--) {
            extents[place] = extents[place - 1];
            strides[place] = strides[place - 1];
        }
        extents[0] = extent;
        strides[0] = along;
    }
}
