package io.tilefuse.ogc.coverage;

import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.space.Interval;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/**
 * One axis of a coverage.
 *
 * @param meaning its label, role, unit and attributes, without coordinates
 * @param indices those of the array, which a subset does not renumber
 * @param calendar present if the coordinates are dates
 * @param mesh the rows or columns of a curvilinear grid. No request selects by them, but files and reprojection get them
 */
public record CoverageAxis(
        Axis meaning, Interval indices, Spacing spacing, Optional<Calendar> calendar, Optional<Coordinates> mesh) {
    /** The attribute that makes evenly spaced dates a regular axis, if it says {@code regular}. */
    private static final String KIND = "ogc_axis";

    public CoverageAxis(Axis meaning, Interval indices, Spacing spacing, Optional<Calendar> calendar) {
        this(meaning, indices, spacing, calendar, Optional.empty());
    }

    /** An axis without coordinates, whose cell k has its centre at k + ½. */
    public static CoverageAxis ofIndices(String label, Interval indices) {
        return new CoverageAxis(
                Axis.named(label), indices, new Spacing.Regular((double) indices.lo(), 1), Optional.empty());
    }

    /** An array's axis, whose name is the label. */
    public static CoverageAxis of(Axis axis, Interval indices) {
        if (axis.meshLines().isPresent()) {
            CoverageAxis own = of(axis.withoutMesh(), indices);
            Spacing cells = axis.meshLines().get().own().isPresent() ? own.spacing : ofIndices("", indices).spacing;
            return new CoverageAxis(own.meaning, indices, cells, own.calendar, axis.coordinates());
        }
        Spacing spacing = axis.coordinates()
                .map(all -> regular(axis)
                        .<Spacing>map(cells -> cells)
                        .orElseGet(() -> new Spacing.Irregular(all instanceof Numbers ? axis.unwrapped() : all)))
                .orElseGet(() -> axis.role() == Axis.Role.Y
                        // The first row of a picture is its top.
                        ? new Spacing.Regular((double) indices.hi() + 1, -1)
                        : new Spacing.Regular((double) indices.lo(), 1));
        Axis meaning = new Axis(axis.name(), axis.role(), axis.unit(), Optional.empty(), axis.attributes());
        return new CoverageAxis(meaning, indices, spacing, axis.times().map(Times::calendar));
    }

    private static Optional<Spacing.Regular> regular(Axis axis) {
        if (axis.numbers().isPresent()) {
            Numbers numbers = axis.unwrapped();
            double step = numbers.spacing().orElse(numbers.size() == 1 ? numbers.end(0) - numbers.start(0) : 0);
            return step == 0 ? Optional.empty() : Optional.of(new Spacing.Regular(numbers.get(0) - step / 2, step));
        }
        return axis.times()
                .filter(times -> times.size() > 1
                        && Attribute.of("regular").equals(axis.attributes().get(KIND)))
                .flatMap(times -> {
                    long step = times.get(1) - times.get(0);
                    boolean even = step != 0
                            && LongStream.range(2, times.size()).allMatch(n -> times.get(n) - times.get(n - 1) == step);
                    double millis = (double) step / DatePeriod.MICROS;
                    return even
                            ? Optional.of(
                                    new Spacing.Regular((double) times.get(0) / DatePeriod.MICROS - millis / 2, millis))
                            : Optional.empty();
                });
    }

    public String label() {
        return meaning.name();
    }

    /** Whether a request that writes this label may mean this axis. */
    public boolean answersTo(String written) {
        return written.equals(label()) || Set.of("Lon", "Long").containsAll(List.of(written, label()));
    }

    public long size() {
        return indices.extent();
    }

    public boolean isRegular() {
        return spacing instanceof Spacing.Regular;
    }

    /** The signed distance from one cell to the next, if the axis is regular. */
    public OptionalDouble step() {
        return spacing instanceof Spacing.Regular cells ? OptionalDouble.of(cells.step()) : OptionalDouble.empty();
    }

    /** The lower end of the extent: an outer edge, or the least point. */
    public double lower() {
        return ends().min().orElseThrow();
    }

    public double upper() {
        return ends().max().orElseThrow();
    }

    private DoubleStream ends() {
        return spacing instanceof Spacing.Regular cells
                ? DoubleStream.of(cells.edge(), cells.reversed(size()).edge())
                : LongStream.range(0, size()).mapToDouble(spacing::at);
    }

    /** The texts of an axis that has those for coordinates. */
    public Optional<Labels> labels() {
        return spacing instanceof Spacing.Irregular listed && listed.points() instanceof Labels labels
                ? Optional.of(labels)
                : Optional.empty();
    }

    /** A number, or a date such as {@code 2008-01-01T02:01:20.000Z}. */
    public String spell(double coordinate) {
        return calendar.map(dates -> DatePeriod.spell(Math.round(coordinate), dates))
                .orElseGet(() -> spellNumber(coordinate));
    }

    /** The same, with a date in double quotes, as WCS and WCPS write it. */
    public String quote(double coordinate) {
        return calendar.isPresent() ? '"' + spell(coordinate) + '"' : spell(coordinate);
    }

    /** With no exponent, and without the last digit, in which sums of steps have their rounding. */
    public static String spellNumber(double number) {
        return Double.isFinite(number)
                ? BigDecimal.valueOf(number)
                        .round(MathContext.DECIMAL64)
                        .stripTrailingZeros()
                        .toPlainString()
                : Double.toString(number);
    }

    /** The axis over other indices, each of which keeps its coordinate. Only a regular one can grow. */
    public CoverageAxis over(Interval others) {
        return others.equals(indices)
                ? this
                : new CoverageAxis(
                        meaning,
                        others,
                        spacing.window(others.lo() - indices.lo(), others.extent()),
                        calendar,
                        mesh.flatMap(lines -> lines.window(others.lo() - indices.lo(), others.extent())));
    }

    /** The same extent with other indices. Only a regular axis can grow. */
    public CoverageAxis scaledTo(Interval others) {
        long count = others.extent();
        return new CoverageAxis(
                meaning,
                others,
                spacing.resampled(size(), count),
                calendar,
                mesh.filter(lines -> count <= size()).map(lines -> lines.pick(count, k -> k * size() / count)));
    }

    public CoverageAxis reversed() {
        return new CoverageAxis(meaning, indices, spacing.reversed(size()), calendar, mesh.map(Coordinates::reversed));
    }

    public CoverageAxis meaning(Axis other) {
        return new CoverageAxis(other, indices, spacing, calendar, mesh);
    }

    /** This axis with no place on a map. */
    public CoverageAxis offMap() {
        return meaning(new Axis(label(), Axis.Role.OTHER, meaning.unit(), Optional.empty(), meaning.attributes()));
    }

    /** The axis of an array, with the centres of the cells as its coordinates. */
    public Axis toAxis() {
        if (mesh.isPresent()) {
            return meaning.with(mesh.get());
        }
        if (spacing instanceof Spacing.Regular cells) {
            return meaning.with(calendar.<Coordinates>map(dates -> new Times(
                            dates,
                            Coordinates.listing(size())
                                    .map(n -> Math.round(cells.at(n)) * DatePeriod.MICROS)
                                    .toArray()))
                    .orElseGet(() -> new RegularNumbers(cells.at(0), cells.step(), size())));
        }
        return meaning.with(((Spacing.Irregular) spacing).points());
    }
}
