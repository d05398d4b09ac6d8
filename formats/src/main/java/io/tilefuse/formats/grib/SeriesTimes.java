package io.tilefuse.formats.grib;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cf.ForecastTimes;
import io.tilefuse.formats.grib.product.FieldLevel;
import io.tilefuse.formats.grib.product.FieldTime;
import io.tilefuse.formats.grib.product.GribProduct;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.CellBounds;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.axes.Times;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The axes of time of a variable. That is its valid times, unless two runs forecast the same one. Then it is the runs,
 * and the hours since they began, as in a netCDF file that cfgrib made.
 *
 * @param omissions what the axes do not say
 */
record SeriesTimes(List<SeriesAxis> axes, List<String> omissions) {
    private static final long MONTH = 28 * Calendar.DAY;

    private record ValidPlace(long end, int member, FieldLevel level) {}

    static SeriesTimes of(List<GribField> fields) {
        Map<ValidPlace, Long> runs = new HashMap<>();
        for (GribField field : fields) {
            GribProduct product = field.product();
            ValidPlace place =
                    new ValidPlace(product.time().end(), product.member().orElse(0), product.level());
            if (runs.computeIfAbsent(place, key -> product.time().run())
                    != product.time().run()) {
                return byRuns(fields);
            }
        }
        return byValidTimes(fields);
    }

    private static SeriesTimes byRuns(List<GribField> fields) {
        SeriesAxis runs = along(
                fields,
                FieldTime::run,
                starts -> Axis.of("time", times(starts)).withText("standard_name", "forecast_reference_time"));
        SeriesAxis steps = along(fields, time -> time.end() - time.run(), lengths -> {
            double[] hours = lengths.stream()
                    .mapToDouble(length -> (double) length / Calendar.HOUR)
                    .toArray();
            return new Axis(
                            "step",
                            Axis.Role.OTHER,
                            "hours",
                            Optional.of(new ListedNumbers(Atom.DOUBLE, hours)),
                            Map.of())
                    .withText("standard_name", "forecast_period");
        });
        return new SeriesTimes(
                List.of(runs, steps),
                List.of(
                        "Its valid times make no single axis, so the dates of time are those on which the forecasts began."));
    }

    private static SeriesTimes byValidTimes(List<GribField> fields) {
        List<FieldTime> all =
                fields.stream().map(field -> field.product().time()).distinct().toList();
        boolean forecast = all.stream().anyMatch(time -> time.end() != time.run());
        boolean lasting = all.stream().anyMatch(time -> time.length() > 0);
        boolean bounded = lasting && arePeriodsOfTheirOwn(all);
        Map<Long, Long> starts = all.stream().collect(Collectors.toMap(FieldTime::end, FieldTime::start, Math::min));
        SeriesAxis valid = along(fields, FieldTime::end, ends -> {
            Times stamps = times(ends);
            Times lower = times(ends.stream().map(starts::get).toList());
            Axis axis = Axis.of("time", bounded ? stamps.within(new CellBounds<>(lower, stamps)) : stamps)
                    .withText("standard_name", "time");
            return forecast ? ForecastTimes.datedByValidTime(axis) : axis;
        });
        List<String> omissions = new ArrayList<>();
        if (forecast) {
            omissions.add("Its forecasts are dated by their valid time. When each run began is not kept.");
        }
        if (lasting && !bounded) {
            omissions.add(
                    "Each of its steps covers all the time since its run began, and is dated by the end of that.");
        }
        return new SeriesTimes(List.of(valid), omissions);
    }

    /**
     * A step with bounds counts for the day or month in their middle. That suits the rain of the last six hours and a
     * month's mean, but a total since the run began belongs to the moment at which it is read off.
     */
    private static boolean arePeriodsOfTheirOwn(List<FieldTime> times) {
        return !times.stream().allMatch(FieldTime::isSinceRun)
                || (times.size() > 1
                        && times.stream().map(FieldTime::run).distinct().count() == times.size())
                || times.stream().allMatch(time -> time.statistic().equals("avg") && time.length() >= MONTH);
    }

    private static SeriesAxis along(
            List<GribField> fields, Function<FieldTime, Long> key, Function<List<Long>, Axis> axis) {
        return SeriesAxis.of(fields, product -> key.apply(product.time()), Comparator.naturalOrder(), axis);
    }

    private static Times times(List<Long> instants) {
        return new Times(
                FieldTime.CALENDAR, instants.stream().mapToLong(Long::longValue).toArray());
    }
}
