package io.tilefuse.jit;

import io.tilefuse.jit.ir.CallerStream;
import io.tilefuse.jit.ir.CallerStream.Role;
import io.tilefuse.jit.ir.LoopNest;
import io.tilefuse.jit.ir.ScratchStream;
import io.tilefuse.jit.run.StridedCopy;
import io.tilefuse.jit.run.StripFrame;
import java.util.List;

/**
 * One call's way through its strips. A strip is a piece of one long row, or several whole short rows.
 *
 * <p>Loops read and write only cells that lie side by side. Any other operand is <em>packed</em>: it goes through a
 * buffer that precompiled code fills before the strip or empties after it. So strides never shape generated code.
 */
final class StripWalk {
    private final List<CallerStream> ports;
    private final CallAxes axes;
    private final StripFrame frame;
    private final long[] columnStrides;
    private final long[] rowStrides;
    private final int stripColumns;
    private final int stripRows;

    /** For each port, the call's own array if it is packed. */
    private final Object[] unpacked;

    /** For each port, the place (or a ramp's value) of the strip's first cell. */
    private final long[] positions;

    private final int[] coordinates;
    private boolean finished;
    private int columns;

    StripWalk(LoopNest nest, KernelCall call) {
        ports = nest.ports();
        axes = new CallAxes(ports, call);
        columnStrides = axes.strides(0);
        rowStrides = axes.strides(1);
        coordinates = new int[axes.count()];
        for (int axis = 0; axis < axes.count(); axis++) {
            finished |= axes.extent(axis) == 0;
        }
        stripColumns = Math.max(1, Math.min(axes.extent(0), nest.stripCells()));
        stripRows =
                !call.ordered() && rowsMayShareStrip() ? Math.min(axes.extent(1), nest.stripCells() / stripColumns) : 1;
        frame = new StripFrame(ports.size() + nest.scratch().size(), nest.scalars());
        System.arraycopy(call.arguments(), 0, frame.scalars, 0, nest.arguments());
        unpacked = new Object[ports.size()];
        positions = new long[ports.size()];
        for (int stream = 0; stream < ports.size(); stream++) {
            bindPort(stream, call);
        }
        for (int i = 0; i < nest.scratch().size(); i++) {
            ScratchStream scratch = nest.scratch().get(i);
            frame.bindBuffer(ports.size() + i, scratch.cell(), stripRows, scratch.varies() ? stripColumns : 1);
        }
    }

    private boolean rowsMayShareStrip() {
        for (int stream = 0; stream < ports.size(); stream++) {
            Role role = ports.get(stream).role();
            // A strip folds into one place, and packed copies of one place would lose each other's additions.
            if (role == Role.FOLD ? rowStrides[stream] != 0 : role == Role.ACCUMULATE && isPacked(stream)) {
                return false;
            }
        }
        return true;
    }

    private boolean isPacked(int stream) {
        CallerStream port = ports.get(stream);
        return switch (port.role()) {
            case RAMP -> true;
            case INPUT, STORE, ACCUMULATE -> port.varies() && columnStrides[stream] != 1 && stripColumns > 1;
            case FOLD, SCATTER -> false;
        };
    }

    private void bindPort(int stream, KernelCall call) {
        CallerStream port = ports.get(stream);
        Object source;
        if (port.role() == Role.RAMP) {
            Ramp ramp = call.ramps().get(port.index());
            source = ramp;
            positions[stream] = ramp.start();
        } else {
            Operand operand = CallAxes.operand(port, call);
            source = operand.array();
            positions[stream] = operand.offset();
        }
        if (isPacked(stream)) {
            unpacked[stream] = source;
            frame.bindBuffer(stream, port.cell(), stripRows, port.varies() ? stripColumns : 1);
        } else {
            frame.arrays[stream] = source;
            frame.rowStrides[stream] = (int) rowStrides[stream];
            frame.columnStrides[stream] = (int) columnStrides[stream];
        }
    }

    StripFrame frame() {
        return frame;
    }

    int columns() {
        return columns;
    }

    /** Points the frame at the next strip, if there is one. */
    boolean enterStrip() {
        if (finished) {
            return false;
        }
        columns = Math.min(stripColumns, axes.extent(0) - coordinates[0]);
        frame.rows = Math.min(stripRows, axes.extent(1) - coordinates[1]);
        for (int stream = 0; stream < positions.length; stream++) {
            if (unpacked[stream] == null) {
                frame.offsets[stream] = (int) positions[stream];
            } else if (ports.get(stream).role() != Role.STORE) {
                pack(stream);
            }
        }
        return true;
    }

    /** Writes out the packed outputs, and moves on. */
    void leaveStrip() {
        for (int stream = 0; stream < positions.length; stream++) {
            if (unpacked[stream] != null && ports.get(stream).role().isOutput()) {
                unpack(stream);
            }
        }
        for (int axis = 0; axis < coordinates.length; axis++) {
            int step = axis == 0 ? columns : axis == 1 ? frame.rows : 1;
            if (step < axes.extent(axis) - coordinates[axis]) {
                move(axis, step);
                return;
            }
            move(axis, -coordinates[axis]);
        }
        finished = true;
    }

    private void move(int axis, int cells) {
        coordinates[axis] += cells;
        long[] strides = axes.strides(axis);
        for (int stream = 0; stream < positions.length; stream++) {
            positions[stream] += cells * strides[stream];
        }
    }

    private void pack(int stream) {
        CallerStream port = ports.get(stream);
        Object buffer = frame.arrays[stream];
        int count = port.varies() ? columns : 1;
        for (int row = 0; row < frame.rows; row++) {
            long first = positions[stream] + row * rowStrides[stream];
            if (port.role() == Role.RAMP) {
                StridedCopy.ramp(first, columnStrides[stream], buffer, row * count, count);
            } else {
                StridedCopy.copy(
                        unpacked[stream], (int) first, (int) columnStrides[stream], buffer, row * count, 1, count);
            }
        }
    }

    private void unpack(int stream) {
        int stride = (int) columnStrides[stream];
        for (int row = 0; row < frame.rows; row++) {
            int first = (int) (positions[stream] + row * rowStrides[stream]);
            StridedCopy.copy(frame.arrays[stream], row * columns, 1, unpacked[stream], first, stride, columns);
        }
    }
}
