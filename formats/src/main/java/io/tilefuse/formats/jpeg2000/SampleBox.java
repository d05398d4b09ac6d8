package io.tilefuse.formats.jpeg2000;

import io.tilefuse.model.space.Domain;

/** The samples from one corner up to another, which is left out. Unlike a domain it may be empty. */
record SampleBox(long top, long left, long bottom, long right) {
    static SampleBox of(Domain box) {
        return new SampleBox(box.lo(0), box.lo(1), box.hi(0) + 1, box.hi(1) + 1);
    }

    int width() {
        return (int) Math.max(0, right - left);
    }

    int height() {
        return (int) Math.max(0, bottom - top);
    }

    long count() {
        return (long) width() * height();
    }

    /** What is left after keeping the even places so many times. */
    SampleBox halved(int times) {
        return new SampleBox(up(top, times), up(left, times), up(bottom, times), up(right, times));
    }

    /** The rows and the columns of one parity each. */
    SampleBox half(int rowParity, int columnParity) {
        return new SampleBox(top - rowParity, left - columnParity, bottom - rowParity, right - columnParity).halved(1);
    }

    /** The numbers of the cells that it meets, in a lattice whose cells' extents are these powers of two. */
    SampleBox cells(int down, int across) {
        return count() == 0
                ? new SampleBox(0, 0, 0, 0)
                : new SampleBox(top >> down, left >> across, up(bottom, down), up(right, across));
    }

    /** Its part in one cell of such a lattice. */
    SampleBox within(long row, long column, int down, int across) {
        return new SampleBox(
                Math.max(top, row << down),
                Math.max(left, column << across),
                Math.min(bottom, (row + 1) << down),
                Math.min(right, (column + 1) << across));
    }

    private static long up(long place, int shift) {
        return -(-place >> shift);
    }
}
