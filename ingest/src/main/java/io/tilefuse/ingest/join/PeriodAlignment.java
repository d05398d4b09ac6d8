package io.tilefuse.ingest.join;

import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.DatePart;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.NamedPeriods;
import io.tilefuse.model.axes.Times;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Dates monthly, seasonal and annual files alike, where their calendars or their stamps differ. They then join as any others
 * do. The model is the stored array, or else the first file.
 */
final class PeriodAlignment {
    /**
     * The time axis of one file, or of the stored array.
     *
     * @param series equal for files that only time tells apart
     */
    private record Dating(Axis axis, List<Object> series) {
        Times times() {
            return axis.times().orElseThrow();
        }

        boolean isBounded() {
            return NamedPeriods.isBounded(times());
        }
    }

    private final List<Dating> datings = new ArrayList<>();
    private final boolean isStored;
    private List<SourceVariable> sources;
    private Optional<String> note = Optional.empty();

    PeriodAlignment(Optional<ExistingArray> stored, List<SourceVariable> files) {
        this.isStored = stored.isPresent();
        this.sources = files;
        stored.flatMap(array -> timeAxis(array.metadata())).ifPresent(axis -> datings.add(dating(axis, List.of())));
        for (SourceVariable file : files) {
            timeAxis(file.metadata()).ifPresent(axis -> datings.add(dating(axis, file.outerAxes())));
        }
        if (datings.size() == files.size() + (isStored ? 1 : 0)
                && !datings.stream()
                        .allMatch(each -> each.times().equals(datings.get(0).times()))) {
            periods()
                    .ifPresent(periods ->
                            NamedPeriods.keys(periods).filter(this::isNeeded).ifPresent(keys -> align(periods, keys)));
        }
    }

    /** The files, with the dates under which they join. */
    List<SourceVariable> sources() {
        return sources;
    }

    Optional<String> note() {
        return note;
    }

    private static Optional<Axis> timeAxis(Metadata metadata) {
        return SharedGrid.timeAxis(metadata.axes()).stream()
                .mapToObj(metadata.axes()::get)
                .filter(axis -> axis.times().isPresent())
                .findFirst();
    }

    private static Dating dating(Axis axis, List<Axis> outerAxes) {
        Calendar calendar = axis.times().orElseThrow().calendar();
        return new Dating(
                axis, List.of(outerAxes, calendar == Calendar.PROLEPTIC_GREGORIAN ? Calendar.STANDARD : calendar));
    }

    /** Those of each dating, if all name periods. */
    private Optional<List<NamedPeriods>> periods() {
        Map<List<Object>, List<Dating>> series = datings.stream().collect(Collectors.groupingBy(Dating::series));
        Map<List<Object>, Integer> steps = new HashMap<>();
        List<NamedPeriods> all = new ArrayList<>();
        for (Dating each : datings) {
            // A lone stamp may be that of a scene. It shows no period, unless the series that it is part of does.
            Optional<NamedPeriods> periods = NamedPeriods.of(each.axis)
                    .or(() -> Optional.of(each.times())
                            .filter(times -> times.size() == 1 && !each.isBounded() && series.size() > 1)
                            .flatMap(times -> NamedPeriods.ofStamps(
                                    times,
                                    steps.computeIfAbsent(
                                            each.series, key -> stepOf(series.getOrDefault(key, List.of()))))));
            if (periods.isEmpty()) {
                return Optional.empty();
            }
            all.add(periods.get());
        }
        return Optional.of(all);
    }

    /** A series of just one step is taken to be like the model. */
    private int stepOf(List<Dating> series) {
        long[] stamps = series.stream()
                .flatMapToLong(each -> Coordinates.listing(each.times().size()).map(each.times()::get))
                .distinct()
                .sorted()
                .toArray();
        return stamps.length > 1
                ? NamedPeriods.evidentStep(new Times(series.get(0).times().calendar(), stamps))
                : NamedPeriods.of(datings.get(0).axis).map(NamedPeriods::months).orElse(0);
    }

    /** Whether the calendars differ, or one period has two stamps. */
    private boolean isNeeded(List<long[]> keys) {
        if (!datings.stream().allMatch(this::sharesCalendar)) {
            return true;
        }
        if (mayBeStampedAtEnds()) {
            return false;
        }
        Map<Long, Long> stampOf = new HashMap<>();
        for (int d = 0; d < datings.size(); d++) {
            for (int n = 0; n < keys.get(d).length; n++) {
                long stamp = datings.get(d).times().get(n);
                if (stampOf.merge(keys.get(d)[n], stamp, (first, later) -> first) != stamp) {
                    return true;
                }
            }
        }
        return false;
    }

    /** If a series has means that are stamped at their ends, February 1 without bounds is January's: see {@link JoinedBounds}. */
    private boolean mayBeStampedAtEnds() {
        Set<List<Object>> atEnds = seriesOf(
                each -> each.isBounded() && each.times().get(0) == each.times().end(0));
        Set<List<Object>> unsure =
                seriesOf(each -> !each.isBounded() && each.times().dateTime(0).day() == 1);
        // A stored array may hold any of the series.
        return (isStored && unsure.contains(datings.get(0).series))
                ? !atEnds.isEmpty()
                : !Collections.disjoint(atEnds, unsure);
    }

    private Set<List<Object>> seriesOf(Predicate<Dating> wanted) {
        return datings.stream().filter(wanted).map(Dating::series).collect(Collectors.toSet());
    }

    private boolean sharesCalendar(Dating dating) {
        return datings.get(0).times().sharesCalendar(dating.times());
    }

    private void align(List<NamedPeriods> periods, List<long[]> keys) {
        Times model = datings.get(0).times();
        NavigableMap<Long, Long> stampOf = agreeingStamps(keys);
        boolean keepsBounds =
                isStored ? datings.get(0).isBounded() : datings.stream().anyMatch(Dating::isBounded);
        List<SourceVariable> aligned = new ArrayList<>();
        for (SourceVariable source : sources) {
            int d = aligned.size() + (isStored ? 1 : 0);
            long[] own = keys.get(d);
            Times stamps = new Times(
                    model.calendar(),
                    LongStream.of(own).map(key -> stamp(key, stampOf)).toArray());
            // Beside bounds, the keys are the periods' starts.
            Times dates = keepsBounds ? new NamedPeriods(periods.get(d).months(), own, own).around(stamps) : stamps;
            aligned.add(source.withAxis(datings.get(d).axis, datings.get(d).axis.with(dates)));
        }
        note = Optional.of(
                "The files differ in their calendars or stamps, and are joined by their periods. All are dated as %s is, in the %s calendar."
                        .formatted(isStored ? "the collection" : sources.get(0).file(), model.calendar()));
        sources = aligned;
    }

    /** The stamps of the model, and of each further file that contradicts none of those before it, by their periods. */
    private NavigableMap<Long, Long> agreeingStamps(List<long[]> keys) {
        NavigableMap<Long, Long> stampOf = new TreeMap<>();
        Set<Long> taken = new HashSet<>();
        for (int d = 0; d < datings.size(); d++) {
            long[] own = keys.get(d);
            Times times = datings.get(d).times();
            boolean agrees = datings.get(d).series.equals(datings.get(0).series)
                    && sharesCalendar(datings.get(d))
                    && IntStream.range(0, own.length)
                            .allMatch(n -> stampOf.containsKey(own[n])
                                    ? Objects.equals(stampOf.get(own[n]), times.get(n))
                                    : !taken.contains(times.get(n)));
            for (int n = 0; agrees && n < own.length; n++) {
                stampOf.put(own[n], times.get(n));
                taken.add(times.get(n));
            }
        }
        return stampOf;
    }

    /** A period that has no stamp yet gets that of the nearest one, moved by whole months. */
    private long stamp(long key, NavigableMap<Long, Long> stampOf) {
        Map.Entry<Long, Long> known = Objects.requireNonNullElseGet(stampOf.floorEntry(key), stampOf::firstEntry);
        Calendar calendar = datings.get(0).times().calendar();
        long month = DatePart.MONTH.period(calendar, known.getValue());
        long wanted = month + key - known.getKey();
        long fromEnd = DatePart.MONTH.start(calendar, month + 1) - known.getValue();
        long end = DatePart.MONTH.start(calendar, wanted + 1);
        long sameDay =
                DatePart.MONTH.start(calendar, wanted) + known.getValue() - DatePart.MONTH.start(calendar, month);
        return fromEnd <= Calendar.DAY || sameDay >= end ? end - Math.min(fromEnd, Calendar.DAY) : sameDay;
    }
}
