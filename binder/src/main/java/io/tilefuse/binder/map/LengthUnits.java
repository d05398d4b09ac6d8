package io.tilefuse.binder.map;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The units of length that files give their coordinates and heights, in their usual spellings. */
public final class LengthUnits {
    private static final Map<String, Double> METRES = Map.of(
            "m|met(er|re)s?", 1.0,
            "km|kilomet(er|re)s?", 1000.0,
            "dm|decimet(er|re)s?", 0.1,
            "cm|centimet(er|re)s?", 0.01,
            "mm|millimet(er|re)s?", 0.001,
            "ft|foot|feet|international[ _]f(oo|ee)t", 0.3048,
            "us[ _]survey[ _]f(oo|ee)t|us-ft|ftus", 1200.0 / 3937);

    private LengthUnits() {}

    static Optional<Double> metres(String unit) {
        return METRES.entrySet().stream()
                .filter(each -> unit.toLowerCase(Locale.ROOT).matches(each.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** Units that are no lengths must be spelled alike. */
    public static boolean areSame(String one, String other) {
        return one.equalsIgnoreCase(other)
                || (metres(one).isPresent() && metres(one).equals(metres(other)));
    }
}
