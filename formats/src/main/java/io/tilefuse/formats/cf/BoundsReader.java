package io.tilefuse.formats.cf;

import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.CellBounds;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.tile.Channel;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.stream.LongStream;

/** Gives an axis the cell bounds that its variable names. Bounds that do not fit the coordinates are left out. */
record BoundsReader(Variable coordinates, Variable bounds) {
    /** The attribute by which a variable names its bounds. */
    static String link(Variable coordinates) {
        return Attributes.of(coordinates).text("climatology").isEmpty() ? "bounds" : "climatology";
    }

    Optional<Axis> addTo(Axis axis) {
        long size = axis.coordinates().orElseThrow().size();
        if (bounds.isText()
                || bounds.dimensions().size() != coordinates.dimensions().size() + 1) {
            return Optional.empty();
        }
        return AxisReader.numbers(bounds)
                .filter(ends -> ends.length() == 2 * size)
                .flatMap(ends -> axis.times().isPresent()
                        ? ofTimes(axis.times().get(), side(ends, 0), side(ends, 1))
                        : axis.numbers().flatMap(centres -> ofNumbers(axis, centres, side(ends, 0), side(ends, 1))))
                .map(axis::with);
    }

    /** CF has the two ends along the last dimension, and some files along the first. */
    private Channel side(Channel ends, int which) {
        int size = ends.length() / 2;
        boolean endsFirst = !coordinates.dimensions().isEmpty()
                && bounds.dimensions().indexOf(coordinates.dimensions().get(0)) == 1;
        Channel side = Channel.allocate(ends.type(), size);
        for (int n = 0; n < size; n++) {
            side.set(n, ends.get(endsFirst ? which * size + n : 2 * n + which));
        }
        return side;
    }

    private Optional<Coordinates> ofTimes(Times stamps, Channel one, Channel other) {
        return times(one)
                .flatMap(a -> times(other).map(b -> between(a, b)))
                .map(stamps::within)
                .filter(steps -> steps.bounds().orElseThrow().climatological() || holdTheirStamps(steps))
                .map(Coordinates.class::cast);
    }

    /** Bounds need no unit of their own. */
    private Optional<Times> times(Channel numbers) {
        Attributes parent = Attributes.of(coordinates);
        return TimeUnits.parse(Attributes.of(bounds).text("units"), parent.text("calendar"))
                .or(() -> TimeUnits.parse(parent.text("units"), parent.text("calendar")))
                .flatMap(units -> units.decode(numbers))
                .or(() -> DateDigits.decode(coordinates.name(), parent, numbers));
    }

    private CellBounds<Times> between(Times one, Times other) {
        Function<LongBinaryOperator, Times> side = choice -> new Times(
                one.calendar(),
                LongStream.range(0, one.size())
                        .map(n -> choice.applyAsLong(one.get(n), other.get(n)))
                        .toArray());
        Times lower = side.apply(Math::min);
        Times upper = side.apply(Math::max);
        return new CellBounds<>(lower, upper, link(coordinates).equals("climatology") || spansYears(lower, upper));
    }

    /** CDO gives the mean of all Januaries plain bounds. They last over a year, and overlap or are no whole years. */
    private static boolean spansYears(Times lower, Times upper) {
        long length = upper.get(0) - lower.get(0);
        Calendar calendar = lower.calendar();
        double year = (double) (calendar.startOfMonth(2004, 1) - calendar.startOfMonth(2000, 1)) / 4;
        boolean overlaps = lower.size() > 1 && Math.abs(lower.get(1) - lower.get(0)) < year / 2;
        return length > year + Calendar.DAY / 2.0
                && (overlaps || Math.abs(Math.IEEEremainder((double) length, year)) > year / 24);
    }

    /** A tool that counts the times from a new epoch may leave their bounds as they were. */
    private static boolean holdTheirStamps(Times steps) {
        return LongStream.range(0, steps.size())
                .allMatch(n -> Math.abs(steps.get(n) - steps.middle(n)) <= steps.end(n) - steps.start(n));
    }

    private static Optional<Coordinates> ofNumbers(Axis axis, Numbers centres, Channel one, Channel other) {
        ListedNumbers ones = ListedNumbers.of(one);
        ListedNumbers others = ListedNumbers.of(other);
        double[] lower = new double[one.length()];
        double[] upper = new double[one.length()];
        for (int n = 0; n < lower.length; n++) {
            double centre = centres.get(n);
            double a = ones.get(n);
            double b = others.get(n);
            // The cell at the seam may be written as 359 to 1, or as 359 to 0.
            if (axis.isLongitude()
                    && (!isBetween(centre, a, b, centres.slack(n))
                            || (centres.size() > 1 && Math.abs(b - a) > Axis.TURN / 2))) {
                a += Axis.TURN * Math.rint((centre - a) / Axis.TURN);
                b += Axis.TURN * Math.rint((centre - b) / Axis.TURN);
            }
            if (!isBetween(centre, a, b, centres.slack(n)) || (a == b && axis.role() != Axis.Role.OTHER)) {
                return Optional.empty();
            }
            lower[n] = Math.min(a, b);
            upper[n] = Math.max(a, b);
        }
        return Optional.of(centres.listed()
                .within(new CellBounds<>(
                        new ListedNumbers(ones.type(), lower), new ListedNumbers(ones.type(), upper))));
    }

    private static boolean isBetween(double value, double one, double other, double slack) {
        return value >= Math.min(one, other) - slack && value <= Math.max(one, other) + slack;
    }
}
