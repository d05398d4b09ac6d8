package io.tilefuse.binder.map;

import java.util.List;

/** Cells of one row of a map, of each of which a zone has the same share. */
public record SharedRun(int row, int lo, int hi, double share) {
    /** The cells that are covered, each of them whole. */
    public static List<SharedRun> whole(Coverage coverage) {
        return coverage.runs().stream()
                .map(run -> new SharedRun(run.row(), run.lo(), run.hi(), 1))
                .toList();
    }
}
