package io.tilefuse.binder.warp;

import io.tilefuse.binder.map.Ruler;
import io.tilefuse.model.remap.Remapper;
import io.tilefuse.model.remap.TapTable;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import java.util.List;

/**
 * The taps of a box of the target for a method that takes the cells which each cell overlaps. A weight is the area that
 * the two share.
 *
 * <p>By Green's theorem, that area is a sum over the outline's sides: each adds the part of the source's cell that lies
 * below it, or takes that away if it runs the other way.
 */
final class Overlaps {
    /** Less than this share of the smaller cell comes from rounding. */
    private static final double SLIVER = 1e-9;

    /** A cell counts in full for a maximum or a mode, so those also pass over what rounded coordinates bring. */
    private static final double WIDE_SLIVER = 1e-4;

    private final CellOutlines outlines;
    private final AreaPlane plane;
    private final Ruler columns;
    private final double sliver;

    // For each cell of the box: the first and the last of the source's rows that it may meet, and its least and
    // greatest x.
    private final int[] firstRows;
    private final int[] lastRows;
    private final double[] wests;
    private final double[] easts;

    Overlaps(CellOutlines outlines, AreaPlane plane, boolean weighs) {
        this.outlines = outlines;
        this.plane = plane;
        this.columns = plane.columns().ruler();
        this.sliver = weighs ? SLIVER : WIDE_SLIVER;
        this.firstRows = new int[outlines.cells()];
        this.lastRows = new int[firstRows.length];
        this.wests = new double[firstRows.length];
        this.easts = new double[firstRows.length];
        for (int cell = 0; cell < firstRows.length; cell++) {
            bound(cell);
        }
    }

    private void bound(int cell) {
        double south = Double.POSITIVE_INFINITY;
        double north = Double.NEGATIVE_INFINITY;
        wests[cell] = south;
        easts[cell] = north;
        for (int n = outlines.start(cell); n < outlines.start(cell + 1); n++) {
            south = Math.min(south, outlines.y(n));
            north = Math.max(north, outlines.y(n));
            wests[cell] = Math.min(wests[cell], outlines.x(n));
            easts[cell] = Math.max(easts[cell], outlines.x(n));
        }
        firstRows[cell] = plane.firstRowReaching(south);
        lastRows[cell] = plane.lastRowStarting(north);
    }

    /** Takes the columns that a cell may meet when it is moved by some whole turns. */
    private interface TurnVisitor {
        void visit(double shift, int firstColumn, int lastColumn);
    }

    private void forEachTurn(int cell, TurnVisitor visitor) {
        if (firstRows[cell] > lastRows[cell]) {
            return;
        }
        double period = plane.columns().period();
        double shift = plane.columns().wrapped(wests[cell]) - wests[cell];
        do {
            int first = columns.firstReaching(wests[cell] + shift);
            int last = columns.lastStarting(easts[cell] + shift);
            if (first <= last) {
                visitor.visit(shift, first, last);
            }
            shift -= period;
        } while (period > 0 && easts[cell] + shift > columns.start(0));
    }

    List<Remapper.SourcePart> parts(long cells) {
        Reach reach = new Reach();
        for (int n = 0; n < firstRows.length; n++) {
            int cell = n;
            forEachTurn(cell, (shift, first, last) -> {
                reach.addRow(plane.rows().offsetOf(firstRows[cell]));
                reach.addRow(plane.rows().offsetOf(lastRows[cell]));
                reach.addColumns(columns.turn(first), columns.turn(last));
            });
        }
        return reach.parts(cells, part -> new PartTaps(part).table());
    }

    /** Works out the taps that lie in one part of the source. */
    private final class PartTaps {
        private final Domain part;
        private final Interval rowPlaces;
        private final Interval columnPlaces;
        private final TapTable.TapWriter writer;

        // The window of the source's places that the present cell meets, and the area that it has of each.
        private int firstRow;
        private int lastRow;
        private int firstColumn;
        private int lastColumn;
        private double[] areas = new double[0];

        /** For each of those, the width of the sides that pass wholly above it but not above the next row. */
        private double[] covers = new double[0];

        PartTaps(Domain part) {
            this.part = part;
            this.rowPlaces = places(plane.rows().ruler(), part.interval(0));
            this.columnPlaces = places(columns, part.interval(1));
            this.writer = new TapTable.TapWriter(firstRows.length, (int) part.cells() + 2 * firstRows.length);
        }

        private static Interval places(Ruler ruler, Interval offsets) {
            int one = ruler.turn((int) offsets.lo());
            int other = ruler.turn((int) offsets.hi());
            return new Interval(Math.min(one, other), Math.max(one, other));
        }

        TapTable table() {
            for (int n = 0; n < firstRows.length; n++) {
                int cell = n;
                firstRow = (int) Math.max(firstRows[cell], rowPlaces.lo());
                lastRow = (int) Math.min(lastRows[cell], rowPlaces.hi());
                if (firstRow <= lastRow) {
                    forEachTurn(cell, (shift, first, last) -> {
                        firstColumn = (int) Math.max(first, columnPlaces.lo());
                        lastColumn = (int) Math.min(last, columnPlaces.hi());
                        if (firstColumn <= lastColumn) {
                            if (outlines.isSampled(cell)) {
                                addSamples(cell, shift);
                            } else {
                                addAreas(cell, shift);
                            }
                        }
                    });
                }
                writer.endTarget();
            }
            return writer.table();
        }

        private void addSamples(int cell, double shift) {
            for (int n = outlines.start(cell); n < outlines.start(cell + 1); n++) {
                int row = plane.firstRowReaching(outlines.y(n));
                int column = columns.firstReaching(outlines.x(n) + shift);
                if (row >= firstRow
                        && row <= lastRow
                        && plane.bottom(row) <= outlines.y(n)
                        && column >= firstColumn
                        && column <= lastColumn
                        && columns.start(column) <= outlines.x(n) + shift) {
                    add(row, column, 1);
                }
            }
        }

        private void addAreas(int cell, double shift) {
            int width = lastColumn - firstColumn + 1;
            int size = width * (lastRow - firstRow + 1);
            if (areas.length < size) {
                areas = new double[size];
                covers = new double[size];
            }
            int first = outlines.start(cell);
            int end = outlines.start(cell + 1);
            double whole = 0;
            for (int n = first, previous = end - 1; n < end; previous = n++) {
                addSide(outlines.x(previous) + shift, outlines.y(previous), outlines.x(n) + shift, outlines.y(n));
                whole += (outlines.x(n) - outlines.x(previous))
                        * ((outlines.y(n) + outlines.y(previous)) / 2 - outlines.y(first));
            }
            for (int row = lastRow, n = size - 1; row >= firstRow; row--) {
                double height = plane.top(row) - plane.bottom(row);
                for (int column = lastColumn; column >= firstColumn; column--, n--) {
                    double area = Math.signum(whole) * (areas[n] + covers[n] * height);
                    if (area
                            > sliver
                                    * Math.min(
                                            Math.abs(whole), height * (columns.end(column) - columns.start(column)))) {
                        add(row, column, area);
                    }
                    if (row > firstRow) {
                        covers[n - width] += covers[n];
                    }
                    areas[n] = 0;
                    covers[n] = 0;
                }
            }
        }

        private void addSide(double fromX, double fromY, double toX, double toY) {
            if (fromX == toX) {
                return;
            }
            double slope = (toY - fromY) / (toX - fromX);
            double west = Math.min(fromX, toX);
            double east = Math.max(fromX, toX);
            int column =
                    lastColumn - firstColumn < 8 ? firstColumn : Math.max(firstColumn, columns.firstReaching(west));
            for (; column <= lastColumn && columns.start(column) < east; column++) {
                double left = Math.max(west, columns.start(column));
                double right = Math.min(east, columns.end(column));
                if (left < right) {
                    double one = fromY + (left - fromX) * slope;
                    double other = fromY + (right - fromX) * slope;
                    addPiece(
                            column,
                            Math.copySign(right - left, toX - fromX),
                            Math.min(one, other),
                            Math.max(one, other));
                }
            }
        }

        /** A piece of a side that lies within one column, and rises from one height to another. */
        private void addPiece(int column, double width, double low, double high) {
            int stride = lastColumn - firstColumn + 1;
            int row = lastRow - firstRow < 8 ? lastRow : Math.min(lastRow, plane.lastRowStarting(high));
            for (; row >= firstRow && plane.top(row) > low; row--) {
                double bottom = plane.bottom(row);
                double top = plane.top(row);
                if (high > bottom) {
                    double from = Math.max(low, bottom);
                    double to = Math.min(high, top);
                    double within = (from + to) / 2 - bottom;
                    double mean = low >= bottom && high <= top
                            ? within
                            : ((to - from) * within + (high - to) * (top - bottom)) / (high - low);
                    areas[(row - firstRow) * stride + column - firstColumn] += width * mean;
                }
            }
            if (row >= firstRow) {
                covers[(row - firstRow) * stride + column - firstColumn] += width;
            }
        }

        private void add(int row, int column, double weight) {
            long offset =
                    (plane.rows().offsetOf(row) - part.lo(0)) * part.extent(1) + columns.turn(column) - part.lo(1);
            writer.add((int) offset, false, weight);
        }
    }
}
