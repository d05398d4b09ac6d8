package io.tilefuse.binder.warp;

import io.tilefuse.model.remap.Remapper;
import io.tilefuse.model.remap.TapTable;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import java.util.BitSet;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** The taps of a box of the target for a method that weighs the cells around each centre by their distances. */
final class Interpolation {
    private final DoubleUnaryOperator curve;
    private final int radius;
    private final SourceAxis rows;
    private final SourceAxis columns;

    // For each cell of the box: the places under its centre, of which the row is -1 beside the source, and its leans.
    private final int[] row;
    private final int[] column;
    private final double[] rowLean;
    private final double[] columnLean;

    Interpolation(GridPair pair, Domain box, DoubleUnaryOperator curve, int radius) {
        GridPair.Positions centres = pair.centres(box);
        this.curve = curve;
        this.radius = radius;
        this.rows = pair.rows();
        this.columns = pair.columns();
        this.row = new int[centres.x().length];
        this.column = new int[row.length];
        this.rowLean = centres.y();
        this.columnLean = centres.x();
        columns.locate(columnLean, column);
        rows.locate(rowLean, row);
        for (int n = 0; n < row.length; n++) {
            row[n] = column[n] < 0 ? -1 : row[n];
        }
    }

    List<Remapper.SourcePart> parts(long cells) {
        BitSet usedColumns = new BitSet();
        int firstRow = Integer.MAX_VALUE;
        int lastRow = -1;
        for (int n = 0; n < row.length; n++) {
            if (row[n] >= 0) {
                if (!usedColumns.get(column[n])) {
                    usedColumns.set(column[n]);
                }
                firstRow = Math.min(firstRow, row[n]);
                lastRow = Math.max(lastRow, row[n]);
            }
        }
        if (lastRow < 0) {
            return List.of();
        }
        Reach reach = new Reach();
        reach.addRow(rows.offsetOf(Math.max(0, firstRow - radius)));
        reach.addRow(rows.offsetOf(Math.min(rows.size() - 1, lastRow + radius)));
        usedColumns.stream()
                .flatMap(place -> IntStream.rangeClosed(place - radius, place + radius))
                .map(columns::offsetOf)
                .filter(offset -> offset >= 0)
                .forEach(offset -> reach.addColumns(offset, offset));
        return reach.parts(cells, this::taps);
    }

    private TapTable taps(Domain part) {
        Line down = new Line(rows, part.interval(0), (int) part.extent(1));
        Line across = new Line(columns, part.interval(1), 1);
        TapTable.TapWriter writer = new TapTable.TapWriter(row.length, row.length * Math.max(1, 4 * radius));
        for (int n = 0; n < row.length; n++) {
            if (row[n] >= 0 && radius == 1 && down.surrounds(row[n]) && across.surrounds(column[n])) {
                addFour(writer, down, across, n);
            } else if (row[n] >= 0 && down.lay(row[n], rowLean[n]) && across.lay(column[n], columnLean[n])) {
                for (int i = 0; i < down.count; i++) {
                    for (int j = 0; j < across.count; j++) {
                        writer.add(
                                down.cells[i] + across.cells[j],
                                i == down.centre && j == across.centre,
                                down.weights[i] * across.weights[j]);
                    }
                }
            }
            writer.endTarget();
        }
        return writer.table();
    }

    /** The bilinear taps of a centre that lies well inside the part, as nearly all do. */
    private void addFour(TapTable.TapWriter writer, Line down, Line across, int n) {
        int cell = down.cellOf(row[n]) + across.cellOf(column[n]);
        int below = rowLean[n] < 0 ? -down.step : down.step;
        int beside = columnLean[n] < 0 ? -across.step : across.step;
        double y = Math.abs(rowLean[n]);
        double x = Math.abs(columnLean[n]);
        writer.add(cell, true, (1 - y) * (1 - x));
        if (x > 0) {
            writer.add(cell + beside, false, (1 - y) * x);
        }
        if (y > 0) {
            writer.add(cell + below, false, y * (1 - x));
        }
        if (x > 0 && y > 0) {
            writer.add(cell + below + beside, false, y * x);
        }
    }

    /** One centre's taps along one axis, as far as they lie in a part. */
    private final class Line {
        private final SourceAxis axis;
        private final int first;
        private final int last;
        private final int stride;

        /** How far apart in the part's cells two places are. */
        private final int step;

        /** The place that has the part's first offset, and the least and greatest places whose neighbours it has too. */
        private final int origin;

        private final int least;
        private final int greatest;
        private final int[] cells = new int[2 * radius + 1];
        private final double[] weights = new double[cells.length];
        private int count;

        /** Which of the taps is under the centre, or -1. */
        private int centre;

        Line(SourceAxis axis, Interval part, int stride) {
            this.axis = axis;
            this.first = (int) part.lo();
            this.last = (int) part.hi();
            this.stride = stride;
            this.step = axis.offsetOf(0) == 0 ? stride : -stride;
            this.origin = axis.ruler().turn(first);
            this.least = Math.min(origin, axis.ruler().turn(last)) + 1;
            this.greatest = Math.max(origin, axis.ruler().turn(last)) - 1;
        }

        boolean surrounds(int place) {
            return place >= least && place <= greatest;
        }

        int cellOf(int place) {
            return (place - origin) * step;
        }

        /** Says whether there are any. */
        boolean lay(int place, double lean) {
            count = 0;
            centre = -1;
            int from = radius == 0 ? 0 : lean < 0 ? -radius : 1 - radius;
            for (int away = from; away < from + Math.max(1, 2 * radius); away++) {
                int offset = axis.offsetOf(place + away);
                double weight = offset < first || offset > last ? 0 : curve.applyAsDouble(Math.abs(away - lean));
                if (weight != 0) {
                    centre = away == 0 ? count : centre;
                    cells[count] = (offset - first) * stride;
                    weights[count++] = weight;
                }
            }
            return count > 0;
        }
    }
}
