package io.tilefuse.optimizer.map;

import java.util.Comparator;

/** Cells of one row of a map, by their offsets. */
record Run(int row, int lo, int hi) {
    static final Comparator<Run> IN_ORDER = Comparator.comparingInt(Run::row).thenComparingInt(Run::lo);

    int length() {
        return hi - lo + 1;
    }
}
