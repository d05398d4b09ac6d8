package io.tilefuse.views.maps;

import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.type.Atom;
import io.tilefuse.model.type.CellType;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** The values that get the first and the last colour. */
public record Range(double lo, double hi) {
    /** All that a {@code bool} or a {@code char} can hold. Other types have no natural range. */
    public static Optional<Range> natural(CellType type) {
        return type.channels().stream().allMatch(atom -> atom == Atom.CHAR || atom == Atom.BOOL)
                ? Optional.of(new Range(0, type.channels().contains(Atom.CHAR) ? 255 : 1))
                : Optional.empty();
    }

    /** From the least to the greatest finite value in any band. */
    public static Range of(Tile sample) {
        DoubleSummaryStatistics values = sample.channels().stream()
                .flatMapToDouble(channel -> DoubleStream.of(Painter.values(channel)))
                .filter(Double::isFinite)
                .summaryStatistics();
        if (values.getCount() == 0) {
            return new Range(0, 1);
        }
        double margin = values.getMin() < values.getMax() ? 0 : Math.max(0.5, Math.ulp(values.getMin()));
        return new Range(values.getMin() - margin, values.getMax() + margin);
    }

    /** The nearest of so many equal steps, of which the first is at {@code lo} and the last at {@code hi}. */
    int step(double value, int steps) {
        return Math.max(0, Math.min(steps - 1, (int) ((value - lo) * ((steps - 1) / (hi - lo)) + 0.5)));
    }
}
