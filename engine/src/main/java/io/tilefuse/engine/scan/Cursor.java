package io.tilefuse.engine.scan;

import io.tilefuse.model.plan.Scan;
import io.tilefuse.model.tree.Prefixes;
import io.tilefuse.model.tree.Windows;
import java.util.Optional;

/** Where a scan with a result for each step has got to in some lanes, and what it needs to go on. It is for one thread. */
public abstract sealed class Cursor permits PrefixCursor, WindowCursor {
    /** The kernels of a scan's routines. */
    public record SlideKernels(RowKernel append, RowKernel prepend, RowKernel merge, RowKernel slide) {}

    /** A cursor at a step, which knows nothing of those before it. */
    public static Cursor at(long step, Scan scan, SlideKernels kernels, int lanes) {
        return scan.members() instanceof Prefixes prefixes
                ? new PrefixCursor(prefixes.runs(), kernels, new LaneStates(scan.routines(), lanes), step)
                : new WindowCursor(scan, kernels, lanes, step);
    }

    public static long bytesPerLane(Scan scan) {
        return LaneStates.bytesPerLane(scan) + (scan.members() instanceof Windows ? WindowCursor.heldBytes(scan) : 0);
    }

    protected long position;

    protected Cursor(long position) {
        this.position = position;
    }

    /** The step that comes next. */
    public final long position() {
        return position;
    }

    /**
     * Takes in so many rows of values.
     *
     * @param results where the results of those steps go, from the given row on, if they are wanted
     */
    public final void advance(Rows values, int count, Optional<Rows> results, int resultRow) {
        for (int done = 0; done < count; ) {
            int steps = (int) Math.min(count - done, beginStretch());
            int row = resultRow + done;
            take(values, done, steps, results.map(rows -> rows.from(row)));
            position += steps;
            done += steps;
        }
    }

    /** Does what is due before the next step, and says how many can then be taken in one go. */
    abstract long beginStretch();

    abstract void take(Rows values, int row, int steps, Optional<Rows.Walk> results);

    /** A cursor that goes on from here. It is this one itself, unless a copy costs little. */
    abstract Cursor resumed();
}
