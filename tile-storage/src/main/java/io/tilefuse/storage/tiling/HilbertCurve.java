package io.tilefuse.storage.tiling;

/** A path through the plane's grid that steps only between neighbours, and fills each aligned square before it goes on. */
final class HilbertCurve {
    /** The curve fills a square of this many bits a side, and is repeated beyond it. */
    private static final int BITS = 30;

    private HilbertCurve() {}

    /**
     * How many points come before this one. A square's four quarters are visited in the shape of a U, each by a smaller
     * copy of the curve. The first and the last copy are mirrored in a diagonal, so that their ends meet the others'.
     */
    static long position(long row, long column) {
        long position = 0;
        long x = row;
        long y = column;
        for (int level = BITS - 1; level >= 0; level--) {
            long right = x >> level & 1;
            long up = y >> level & 1;
            position = 4 * position + (2 * right + (right ^ up));
            if (up == 0) {
                long mirrored = x ^ -right;
                x = y ^ -right;
                y = mirrored;
            }
        }
        return position;
    }
}
