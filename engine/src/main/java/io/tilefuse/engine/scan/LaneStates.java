package io.tilefuse.engine.scan;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.plan.Scan;
import java.util.ArrayList;
import java.util.List;

/** A state for each of some lanes. A kernel must not store where it reads, so it goes to and fro between two rows. */
public final class LaneStates {
    private final Scan.Routines routines;
    private final Rows rows;
    private int current;

    /** The states of no points. */
    public LaneStates(Scan.Routines routines, int lanes) {
        this.routines = routines;
        this.rows = Rows.allocate(routines.stateTypes(), 2, lanes);
        clear();
    }

    static long bytesPerLane(Scan scan) {
        return 2L * Atom.bytesOf(scan.routines().stateTypes());
    }

    void clear() {
        rows.fill(current, routines.empty());
    }

    LaneStates copy() {
        LaneStates copy = new LaneStates(routines, rows.lanes());
        copyTo(copy.rows, copy.current);
        return copy;
    }

    void copyTo(Rows target, int row) {
        rows.copy(current, 1, target, row);
    }

    /** For a routine that takes one step. */
    Rows.Walk walk() {
        return rows.from(current);
    }

    /** Takes in so many rows of values, from one on. */
    public void append(RowKernel append, Rows values, int row, int count) {
        advance(append, count, List.of(values.from(row)), List.of());
    }

    public void merge(RowKernel merge, LaneStates later) {
        advance(merge, 1, List.of(later.walk()), List.of());
    }

    /** Takes some steps of a routine, which reads and stores these walks after the state. */
    void advance(RowKernel kernel, int steps, List<Rows.Walk> reads, List<Rows.Walk> stores) {
        kernel.run(steps, after(rows.toAndFro(current), reads), after(rows.toAndFro(1 - current), stores));
        current = (current + steps) % 2;
    }

    private static List<Rows.Walk> after(Rows.Walk first, List<Rows.Walk> others) {
        List<Rows.Walk> all = new ArrayList<>(others);
        all.add(0, first);
        return all;
    }

    /** Copies the numbers that are the scan's outputs. */
    public void show(Rows outputs, int row) {
        new Rows(routines.outputs().stream().map(rows.channels()::get).toList(), rows.lanes())
                .copy(current, 1, outputs, row);
    }
}
