package io.tilefuse.ogc.layer;

import io.tilefuse.api.RasqlException;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.space.Interval;
import io.tilefuse.ogc.coverage.AxisLocator;
import io.tilefuse.ogc.coverage.AxisValue;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.DatePeriod;
import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsParameters;
import io.tilefuse.views.maps.Plane;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * An axis of a layer on which a request picks the slices to draw.
 *
 * @param name {@code time}, {@code elevation}, or else the axis's
 */
public record LayerDimension(String name, Axis axis, Interval indices) {
    static final String TIME = "time";
    static final String ELEVATION = "elevation";
    static final String PREFIX = "dim_";

    private static final Pattern VERTICAL =
            Pattern.compile("(?i)z|[pm]?lev(el)?|pressure(_level)?|elevation|altitude|height|depth");

    /** Evenly spaced values are listed up to this many, since a list is what all clients understand. */
    private static final int MOST_LISTED = 2000;

    static List<LayerDimension> allOf(Plane plane) {
        List<LayerDimension> all = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        plane.others().forEach(n -> {
            Axis given = plane.array().metadata().axes().get(n);
            Axis axis = given.name().isEmpty() ? given.renamed("axis" + n) : given;
            String name = axis.times().isPresent() ? TIME : isVertical(axis) ? ELEVATION : axis.name();
            String unique = taken.add(name.toLowerCase(Locale.ROOT)) ? name : axis.name();
            all.add(new LayerDimension(
                    unique.equals(name) || taken.add(unique.toLowerCase(Locale.ROOT)) ? unique : unique + n,
                    axis,
                    plane.array().domain().interval(n)));
        });
        return List.copyOf(all);
    }

    private static boolean isVertical(Axis axis) {
        return axis.numbers().isPresent()
                && (axis.attributes().containsKey("positive")
                        || VERTICAL.matcher(axis.name()).matches());
    }

    /** The usual one of the {@link #parameters}. */
    public String parameter() {
        return name.equals(TIME) || name.equals(ELEVATION) ? name : PREFIX + name;
    }

    List<String> parameters() {
        return List.of(parameter(), PREFIX + axis.name());
    }

    /** Whether its slices show one quantity, as dates do. Levels and named variables may each have a range of their own. */
    boolean sharesColours() {
        return !name.equals(ELEVATION) && !(axis.coordinates().orElse(null) instanceof Labels);
    }

    public long last() {
        return indices.extent() - 1;
    }

    public String unit() {
        return axis.times().isPresent() ? "ISO8601" : axis.unit();
    }

    public String spell(long offset) {
        return axis.times()
                .map(times -> DatePeriod.spell(millis(times, offset), times.calendar()))
                .or(() -> axis.coordinates().map(all -> all.spell(offset)))
                .orElseGet(() -> Long.toString(indices.lo() + offset));
    }

    private static long millis(Times times, long offset) {
        return Math.floorDiv(times.get(offset) + DatePeriod.MICROS / 2, DatePeriod.MICROS);
    }

    /** All values, or one {@code first/last/step} that stands for very many. */
    public List<String> values() {
        Optional<String> step = indices.extent() > MOST_LISTED ? evenStep() : Optional.empty();
        return step.map(each -> List.of(spell(0) + "/" + spell(last()) + "/" + each))
                .orElseGet(() ->
                        LongStream.rangeClosed(0, last()).mapToObj(this::spell).toList());
    }

    /** A client counts in the Gregorian calendar, and upwards. */
    private Optional<String> evenStep() {
        if (axis.coordinates().isEmpty()) {
            return Optional.of("1");
        }
        if (axis.numbers().isPresent()) {
            return axis.numbers().get().spacing().stream()
                    .filter(step -> step > 0)
                    .mapToObj(CoverageAxis::spellNumber)
                    .findFirst();
        }
        return axis.times()
                .filter(times -> times.sharesCalendar(new Times(Calendar.PROLEPTIC_GREGORIAN, new long[0])))
                .flatMap(times -> {
                    long step = millis(times, 1) - millis(times, 0);
                    Duration length = Duration.ofMillis(step);
                    boolean even = LongStream.rangeClosed(2, last())
                            .allMatch(n -> millis(times, n) - millis(times, n - 1) == step);
                    String days = "P" + length.toDays() + "D";
                    return step > 0 && even
                            ? Optional.of(length.equals(Duration.ofDays(length.toDays())) ? days : length.toString())
                            : Optional.empty();
                });
    }

    /** The offsets of one item of a list: a value, or a range {@code a/b} with both its ends, which may overshoot. */
    LongStream offsetsOf(String item) {
        if (axis.coordinates().orElse(null) instanceof Labels labels
                && labels.texts().contains(item)) {
            return LongStream.of(labels.texts().indexOf(item));
        }
        List<String> ends = Pattern.compile("/")
                .splitAsStream(item + " ")
                .map(end -> end.replace("\"", "").strip())
                .toList();
        if (ends.size() > 2) {
            throw invalid("a range is a/b, with no step. List the values to leave some out.");
        }
        try {
            return ends.size() == 1 ? LongStream.of(slice(ends.get(0))) : range(ends.get(0), ends.get(1));
        } catch (RasqlException mistake) {
            throw invalid((mistake.problem() + ". " + mistake.advice()).strip());
        }
    }

    private long slice(String text) {
        CoverageAxis cells = CoverageAxis.of(axis, indices);
        AxisValue value = value(text, cells);
        try {
            return new AxisLocator(cells).slice(value) - indices.lo();
        } catch (RasqlException none) {
            return axis.times().stream()
                    .flatMapToLong(times -> lasting(times, value))
                    .findFirst()
                    .orElseThrow(() -> none);
        }
    }

    /** A monthly mean is stamped with one day, and answers to all of its month. */
    private static LongStream lasting(Times times, AxisValue date) {
        boolean cyclic =
                times.bounds().filter(bounds -> bounds.climatological()).isPresent();
        return LongStream.range(0, cyclic ? 0 : times.size())
                .filter(n -> (double) times.start(n) / DatePeriod.MICROS <= date.first()
                        && date.last() < (double) times.end(n) / DatePeriod.MICROS);
    }

    private LongStream range(String from, String to) {
        CoverageAxis cells = CoverageAxis.of(axis, indices);
        boolean ofCells = cells.isRegular() && cells.calendar().isEmpty();
        AxisValue lo = value(from, cells);
        AxisValue hi = value(to, cells);
        if (cells.isRegular() && lo.first() <= cells.upper() && hi.last() >= cells.lower()) {
            lo = AxisValue.at(Math.max(lo.first(), cells.lower()));
            hi = AxisValue.at(Math.min(hi.last(), cells.upper()));
        }
        AxisLocator locator = new AxisLocator(cells);
        // The trim of WCS would leave out a cell whose centre is an end of the range.
        Interval found = ofCells && lo.first() <= hi.first()
                ? between(locator.slice(lo), locator.slice(hi))
                : locator.trim(lo, hi);
        boolean falls = cells.spacing().at(last()) < cells.spacing().at(0);
        return LongStream.range(0, found.extent()).map(n -> (falls ? found.hi() - n : found.lo() + n) - indices.lo());
    }

    private static Interval between(long one, long other) {
        return new Interval(Math.min(one, other), Math.max(one, other));
    }

    private AxisValue value(String text, CoverageAxis cells) {
        if (text.equalsIgnoreCase("current") || text.equalsIgnoreCase("default")) {
            return AxisValue.at(cells.spacing().at(last()));
        }
        if (cells.calendar().isPresent() || cells.labels().isPresent()) {
            return AxisValue.of(text, cells);
        }
        return AxisValue.at(
                OwsParameters.number(text).orElseThrow(() -> invalid("'%.60s' is not a number.".formatted(text))));
    }

    private OwsException invalid(String reason) {
        return OwsException.of("InvalidDimensionValue", "in the parameter %s: %s", parameter(), reason)
                .in(parameter());
    }
}
