package io.tilefuse.formats.grib;

import io.tilefuse.api.ErrorCode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Names the variables of a file. Each has its parameter's name, and where several share that, the words that tell them
 * apart, as {@code t_isobaricInhPa} does. The next file of a forecast may have fewer variables, and need fewer words. So
 * a variable also answers to its name with any other of its words.
 */
final class SeriesNames {
    /** In the order in which they join a name. An empty word adds nothing, so the plain kind keeps the plain name. */
    private static final List<Function<FieldSeries, String>> WORDS = List.of(
            series -> series.first().product().variant(),
            series -> series.first().product().level().type(),
            series -> series.first().product().time().statistic(),
            series -> series.first().grid().label(),
            series -> series.first().product().parameter().code(),
            FieldSeries::periods);

    private final Map<String, FieldSeries> named = new LinkedHashMap<>();

    SeriesNames(List<FieldSeries> all) {
        groups(all, series -> series.parameter().name()).forEach((name, sharing) -> name(name, sharing, 0));
    }

    private void name(String start, List<FieldSeries> sharing, int word) {
        if (word < WORDS.size()) {
            Map<String, List<FieldSeries>> groups = groups(sharing, WORDS.get(word));
            groups.forEach((own, group) ->
                    name(groups.size() == 1 || own.isEmpty() ? start : start + "_" + own, group, word + 1));
            return;
        }
        // Only grids of one size are left to differ.
        int count = 0;
        for (FieldSeries series : sharing) {
            String name;
            do {
                name = sharing.size() == 1 && count++ == 0 ? start : start + "_grid" + ++count;
            } while (named.putIfAbsent(name, series) != null);
        }
    }

    private static Map<String, List<FieldSeries>> groups(List<FieldSeries> all, Function<FieldSeries, String> word) {
        return all.stream().collect(Collectors.groupingBy(word, LinkedHashMap::new, Collectors.toList()));
    }

    List<String> all() {
        return List.copyOf(named.keySet());
    }

    /** The names of the variables that one may stand for. */
    List<String> meantBy(String name) {
        return named.containsKey(name)
                ? List.of(name)
                : named.entrySet().stream()
                        .filter(entry -> answersTo(entry.getValue(), name))
                        .map(Map.Entry::getKey)
                        .toList();
    }

    private static boolean answersTo(FieldSeries series, String name) {
        String own = series.parameter().name();
        if (!(name + "_").startsWith(own + "_")) {
            return false;
        }
        String rest = name.substring(own.length()) + "_";
        for (String word : Stream.concat(WORDS.stream().map(each -> each.apply(series)), series.periodWords().stream())
                .toList()) {
            rest = !word.isEmpty() && rest.startsWith("_" + word + "_") ? rest.substring(word.length() + 1) : rest;
        }
        return rest.equals("_");
    }

    FieldSeries get(String name) {
        List<String> meant = meantBy(name);
        if (meant.size() != 1) {
            throw ErrorCode.CONVERSION_FAILED
                    .error(
                            meant.isEmpty()
                                    ? "there is no variable named '%.100s'"
                                    : "several variables are named '%.100s'",
                            name)
                    .advise("Choose from: %.2000s.".formatted(String.join(", ", meant.isEmpty() ? all() : meant)));
        }
        return Objects.requireNonNull(named.get(meant.get(0)));
    }
}
