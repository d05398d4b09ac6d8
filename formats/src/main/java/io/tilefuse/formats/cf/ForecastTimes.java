package io.tilefuse.formats.cf;

import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Times;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The times among a forecast's coordinates: when its run began, and when it is valid or how much later that is.
 *
 * @param later the valid time, or else the period since the run began
 */
public record ForecastTimes(Variable run, Variable later) {
    /** The attribute of an axis of valid times that are not those of the runs. */
    private static final String DATED_BY = "dated_by";

    /** Whether one axis holds when forecasts began, and the other the later times for which some are valid. */
    public static boolean areRunsAndValidTimes(Axis runs, Axis valid) {
        return Attribute.of("forecast_reference_time").equals(runs.attributes().get("standard_name"))
                && valid.attributes().containsKey(DATED_BY);
    }

    /** An axis with the mark that its times are later than those of their runs. */
    public static Axis datedByValidTime(Axis axis) {
        return axis.withText(DATED_BY, "valid time");
    }

    /** Empty unless these coordinates are a forecast's. */
    static Optional<ForecastTimes> among(List<Variable> coordinates) {
        List<Variable> times = coordinates.stream().filter(AxisReader::isTime).toList();
        Optional<Variable> valid = first(times, each -> each.name().equals("valid_time"));
        return first(times, each -> means(each, "forecast_reference_time"))
                .or(() -> valid.flatMap(
                        named -> first(times, each -> each.name().equals("time") && !means(each, "time"))))
                .flatMap(run -> valid.or(() -> first(
                                times,
                                each -> !each.equals(run)
                                        && (means(each, "time") || each.name().equals("time"))))
                        .or(() -> first(coordinates, ForecastTimes::isPeriod))
                        .map(later -> new ForecastTimes(run, later)));
    }

    static boolean isPeriod(Variable variable) {
        return means(variable, "forecast_period") && !variable.isText();
    }

    private static boolean means(Variable variable, String standardName) {
        return Attributes.of(variable).text("standard_name").equals(standardName);
    }

    private static Optional<Variable> first(List<Variable> variables, Predicate<Variable> wanted) {
        return variables.stream().filter(wanted).findFirst();
    }

    /** The dimensions along which the valid time varies: that of the runs first. */
    List<String> dimensions() {
        return Stream.concat(run.dimensions().stream(), later.dimensions().stream())
                .distinct()
                .toList();
    }

    /**
     * The valid times in one list, unless several runs each have their own list of periods.
     *
     * @param reader reads a variable as an axis
     */
    Optional<Axis> valid(Function<Variable, Axis> reader) {
        Axis runs = reader.apply(run);
        return valid(runs, reader)
                .map(axis -> runs.times()
                                .filter(axis.times().orElseThrow().withoutBounds()::matches)
                                .isEmpty()
                        ? datedByValidTime(axis)
                        : axis);
    }

    private Optional<Axis> valid(Axis runs, Function<Variable, Axis> reader) {
        if (!isPeriod(later)) {
            return Optional.of(reader.apply(later)).filter(axis -> axis.times().isPresent());
        }
        Optional<Times> periods = TimeUnits.parse(Attributes.of(later).text("units") + " since 1970-01-01", "")
                .flatMap(units -> AxisReader.numbers(later).flatMap(units::decode));
        return runs.times()
                .flatMap(starts -> periods.filter(
                                lengths -> lengths.size() == 1 || dimensions().size() == 1)
                        .map(lengths -> Axis.of("time", sum(starts, lengths))));
    }

    private static Times sum(Times starts, Times lengths) {
        return new Times(
                starts.calendar(),
                LongStream.range(0, Math.max(starts.size(), lengths.size()))
                        .map(n -> starts.get(n % starts.size()) + lengths.get(n % lengths.size()))
                        .toArray());
    }
}
