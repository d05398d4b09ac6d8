package io.tilefuse.formats.picture;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.model.tile.Tile;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** The values that get the first and the last colour. */
public record ColourRange(double lo, double hi) {
    /** A range is found from a sample of at most so many rows and columns, which is one tile of a map. */
    public static final int SAMPLE_SIDE = 256;

    /** How often a picture must lose every second row and column to become that sample. */
    public static int halvings(long width, long height) {
        return Long.SIZE - Long.numberOfLeadingZeros((Math.max(width, height) - 1) / SAMPLE_SIDE);
    }

    /** All that a {@code bool} or a {@code char} can hold. Other types have no natural range. */
    public static Optional<ColourRange> natural(CellType type) {
        return type.channels().stream().allMatch(atom -> atom == Atom.CHAR || atom == Atom.BOOL)
                ? Optional.of(new ColourRange(0, type.channels().contains(Atom.CHAR) ? 255 : 1))
                : Optional.empty();
    }

    /** From the least to the greatest finite value in any band. */
    public static ColourRange of(Tile sample) {
        DoubleSummaryStatistics values = sample.channels().stream()
                .flatMapToDouble(channel -> DoubleStream.of(Painter.values(channel)))
                .filter(Double::isFinite)
                .summaryStatistics();
        if (values.getCount() == 0) {
            return new ColourRange(0, 1);
        }
        double margin = values.getMin() < values.getMax() ? 0 : Math.max(0.5, Math.ulp(values.getMin()));
        return new ColourRange(values.getMin() - margin, values.getMax() + margin);
    }

    /** The least range with 0 in its middle that holds this one. */
    public ColourRange centred() {
        double reach = Math.max(Math.abs(lo), Math.abs(hi));
        return new ColourRange(-reach, reach);
    }

    /** The nearest of so many equal steps, of which the first is at {@code lo} and the last at {@code hi}. */
    int step(double value, int steps) {
        return Math.max(0, Math.min(steps - 1, (int) ((value - lo) * stepsPerUnit(steps) + 0.5)));
    }

    /** By how many of so many steps a value moves when it grows by 1. */
    public double stepsPerUnit(int steps) {
        return (steps - 1) / (hi - lo);
    }
}
