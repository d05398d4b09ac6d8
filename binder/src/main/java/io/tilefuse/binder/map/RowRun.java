package io.tilefuse.binder.map;

import java.util.Comparator;

/** Cells of one row of a map, by their offsets. */
record RowRun(int row, int lo, int hi) {
    static final Comparator<RowRun> IN_ORDER =
            Comparator.comparingInt(RowRun::row).thenComparingInt(RowRun::lo);

    int length() {
        return hi - lo + 1;
    }
}
