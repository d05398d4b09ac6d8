package io.tilefuse.ogc.coverage;

import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.Times;

/** Where the cells of an axis lie. They go by offset from its first index, and dates are milliseconds since 1970. */
public sealed interface Spacing {
    /** A cell's centre, or its point. */
    double at(long offset);

    /** That of so many cells from an offset on. */
    Spacing window(long first, long count);

    Spacing reversed(long size);

    /** That of an axis that has been scaled from one size to another. */
    Spacing resampled(long from, long to);

    /**
     * Cells of equal size, which go on past both ends.
     *
     * @param edge the outer one of the first cell
     * @param step below zero if the coordinates fall
     */
    record Regular(double edge, double step) implements Spacing {
        /** How many cells lie between the outer edge and a coordinate. */
        public double cellsTo(double coordinate) {
            return (coordinate - edge) / step;
        }

        @Override
        public double at(long offset) {
            return edge + ((double) offset + 0.5) * step;
        }

        @Override
        public Regular window(long first, long count) {
            return new Regular(edge + (double) first * step, step);
        }

        @Override
        public Regular reversed(long size) {
            return new Regular(edge + (double) size * step, -step);
        }

        @Override
        public Regular resampled(long from, long to) {
            return new Regular(edge, from == to ? step : step * (double) from / (double) to);
        }
    }

    /** Points, as the array lists them. The point of a label is its offset. */
    record Irregular(Coordinates points) implements Spacing {
        @Override
        public double at(long offset) {
            if (points instanceof Times times) {
                return (double) Math.floorDiv(times.get(offset) + DatePeriod.MICROS / 2, DatePeriod.MICROS);
            }
            return points instanceof Numbers numbers ? numbers.get(offset) : (double) offset;
        }

        @Override
        public Irregular window(long first, long count) {
            return new Irregular(points.stride(first, 1, count));
        }

        @Override
        public Irregular reversed(long size) {
            return new Irregular(points.reversed());
        }

        @Override
        public Irregular resampled(long from, long to) {
            return new Irregular(points.pick(to, k -> k * from / to));
        }
    }
}
