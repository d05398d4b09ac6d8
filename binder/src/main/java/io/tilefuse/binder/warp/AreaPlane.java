package io.tilefuse.binder.warp;

import java.util.Arrays;

/**
 * The source's cells in a plane whose areas are true. On the globe its y is the sine of the latitude. Thread-safe.
 */
final class AreaPlane {
    private final SourceAxis columns;
    private final SourceAxis rows;

    /** Radians for each unit of latitude, or 0 on a flat map. */
    private final double radians;

    private final double[] bottoms;
    private final double[] tops;

    AreaPlane(GridPair pair) {
        double turn = pair.source().rotation() == null ? pair.source().turn() : 0;
        this.columns = pair.columns();
        this.rows = pair.rows();
        this.radians = turn == 0 ? 0 : 2 * Math.PI / turn;
        this.bottoms = new double[rows.size()];
        this.tops = new double[rows.size()];
        Arrays.setAll(bottoms, place -> height(rows.ruler().start(place)));
        Arrays.setAll(tops, place -> height(rows.ruler().end(place)));
    }

    boolean isGlobe() {
        return radians > 0;
    }

    SourceAxis columns() {
        return columns;
    }

    SourceAxis rows() {
        return rows;
    }

    double height(double y) {
        return isGlobe() ? Math.sin(Math.max(-Math.PI / 2, Math.min(Math.PI / 2, y * radians))) : y;
    }

    /** How much x makes the same distance as one unit of height, at the equator. */
    double aspect() {
        return isGlobe() ? 1 / radians : 1;
    }

    double bottom(int row) {
        return bottoms[row];
    }

    double top(int row) {
        return tops[row];
    }

    /** The first row that reaches above a height. */
    int firstRowReaching(double height) {
        int found = Arrays.binarySearch(tops, height + 0.0);
        return found < 0 ? -found - 1 : found + 1;
    }

    /** The last row that starts below a height. */
    int lastRowStarting(double height) {
        int found = Arrays.binarySearch(bottoms, height + 0.0);
        return (found < 0 ? -found - 1 : found) - 1;
    }
}
