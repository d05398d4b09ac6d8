package io.tilefuse.formats.grib.grid;

import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.tile.Channel;

/**
 * The size of a grid, and the order in which a message lists its points.
 *
 * @param mode the scanning mode
 */
public record PointOrder(long columns, long rows, int mode) {
    private static final int WESTWARD = 128;
    private static final int NORTHWARD = 64;
    private static final int BY_COLUMNS = 32;
    private static final int TO_AND_FRO = 16;

    /** These shift rows or columns by half a step. */
    static final int STAGGERED = 15;

    public PointOrder {
        if (columns < 1 || rows < 1) {
            throw GribErrors.damaged("a grid has no points");
        }
    }

    /** 1 if x grows from the first point on, and otherwise -1. */
    int xDirection() {
        return (mode & WESTWARD) == 0 ? 1 : -1;
    }

    int yDirection() {
        return (mode & NORTHWARD) == 0 ? -1 : 1;
    }

    /** A whole degree near the middle of the columns from one longitude to another. A map centred there has no cut in them. */
    double middleOf(double first, double last) {
        double span = ((last - first) * xDirection() % Axis.TURN + Axis.TURN) % Axis.TURN;
        return Math.rint(first + span / 2 * xDirection());
    }

    /** Whether the points are stored row by row, and each row in the same direction. */
    public boolean isByRows() {
        return (mode & (BY_COLUMNS | TO_AND_FRO)) == 0;
    }

    /** The values of all points, row by row. */
    public Channel inRows(Channel stored) {
        if (isByRows()) {
            return stored;
        }
        boolean byColumns = (mode & BY_COLUMNS) != 0;
        int length = (int) (byColumns ? rows : columns);
        Channel sorted = Channel.allocate(stored.type(), stored.length());
        byte[] present = stored.present() == null ? null : new byte[stored.length()];
        for (int n = 0; n < stored.length(); n++) {
            int line = n / length;
            int along = (mode & TO_AND_FRO) != 0 && line % 2 == 1 ? length - 1 - n % length : n % length;
            int cell = byColumns ? along * (int) columns + line : line * length + along;
            sorted.set(cell, stored.get(n));
            if (present != null && stored.has(n)) {
                present[cell] = 1;
            }
        }
        return new Channel(sorted.type(), sorted.values(), present);
    }
}
