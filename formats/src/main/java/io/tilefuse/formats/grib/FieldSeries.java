package io.tilefuse.formats.grib;

import io.tilefuse.formats.grib.grid.GribGrid;
import io.tilefuse.formats.grib.product.FieldLevel;
import io.tilefuse.formats.grib.product.GribProduct;
import io.tilefuse.formats.grib.product.Parameter;
import io.tilefuse.formats.grib.product.ParameterKeys;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.axes.Calendar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The fields of one variable. They differ only in time, member and level.
 *
 * @param periods a word for those that it has, where fields of one kind end at one time after different periods
 */
record FieldSeries(Parameter parameter, List<GribField> fields, String periods) {
    private static final String TOTAL = "total";
    private static final String RECENT = "recent";

    /** @param code counts the codes that have this name in one edition. A parameter is the same in both */
    private record SeriesKind(
            String name, String units, int code, String variant, String levelType, String statistic, GribGrid grid) {}

    private record FieldPlace(long run, long end, int member, FieldLevel level) {
        static FieldPlace of(GribField field) {
            GribProduct product = field.product();
            return new FieldPlace(
                    product.time().run(), product.time().end(), product.member().orElse(0), product.level());
        }
    }

    /** Those of a file, in the order in which they first come. */
    static List<FieldSeries> among(List<GribField> fields) {
        Map<ParameterKeys, Parameter> parameters = new HashMap<>();
        Map<String, Map<String, Integer>> codes = new HashMap<>();
        Map<SeriesKind, FieldSeries> kinds = new LinkedHashMap<>();
        for (GribField field : fields) {
            StopSignal.check();
            GribProduct product = field.product();
            Parameter parameter = parameters.computeIfAbsent(product.parameter(), Parameter::of);
            Map<String, Integer> known =
                    codes.computeIfAbsent(product.parameter().edition() + parameter.name(), key -> new HashMap<>());
            known.putIfAbsent(product.parameter().code(), known.size());
            SeriesKind kind = new SeriesKind(
                    parameter.name(),
                    parameter.units(),
                    known.getOrDefault(product.parameter().code(), 0),
                    product.variant(),
                    product.level().type(),
                    product.time().statistic(),
                    field.grid());
            kinds.computeIfAbsent(kind, key -> new FieldSeries(parameter, new ArrayList<>(), ""))
                    .fields
                    .add(field);
        }
        return kinds.values().stream().flatMap(FieldSeries::byPeriods).toList();
    }

    GribField first() {
        return fields.get(0);
    }

    /** NCEP gives the rain since the run began beside that of the last hours, and at first the two are one. */
    private Stream<FieldSeries> byPeriods() {
        Map<FieldPlace, TreeSet<Long>> starts = new HashMap<>();
        if (!first().product().time().statistic().isEmpty()) {
            fields.forEach(field -> starts.computeIfAbsent(FieldPlace.of(field), key -> new TreeSet<>())
                    .add(field.product().time().start()));
        }
        if (starts.values().stream().allMatch(own -> own.size() == 1)) {
            return Stream.of(this);
        }
        if (starts.entrySet().stream()
                .allMatch(place ->
                        place.getValue().tailSet(place.getKey().run, false).size() <= 1
                                && place.getValue().first() >= place.getKey().run)) {
            return Stream.of(
                    part(TOTAL, field -> field.product().time().isSinceRun()),
                    part(
                            RECENT,
                            field -> field.product().time().start()
                                    == Objects.requireNonNull(starts.get(FieldPlace.of(field)))
                                            .last()));
        }
        return fields.stream()
                .collect(Collectors.groupingBy(FieldSeries::lengthOf, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(length -> new FieldSeries(parameter, length.getValue(), length.getKey()));
    }

    private FieldSeries part(String word, Predicate<GribField> wanted) {
        return new FieldSeries(parameter, fields.stream().filter(wanted).toList(), word);
    }

    private static String lengthOf(GribField field) {
        long length = field.product().time().length();
        return length % Calendar.HOUR == 0 ? length / Calendar.HOUR + "h" : length / Calendar.SECOND + "s";
    }

    /** The words for its periods that it would go by in a file with others beside them. */
    Set<String> periodWords() {
        if (!periods.isEmpty() || first().product().time().statistic().isEmpty()) {
            return Set.of(periods);
        }
        Set<String> words = new HashSet<>(Set.of(RECENT));
        if (fields.stream().allMatch(field -> field.product().time().isSinceRun())) {
            words.add(TOTAL);
        }
        if (fields.stream().map(FieldSeries::lengthOf).distinct().count() == 1) {
            words.add(lengthOf(first()));
        }
        return words;
    }
}
