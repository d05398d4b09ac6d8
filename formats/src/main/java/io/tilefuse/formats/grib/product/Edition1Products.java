package io.tilefuse.formats.grib.product;

import io.tilefuse.formats.grib.section.Octets;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Reads the product definition section of GRIB 1. */
public final class Edition1Products {
    /** ECMWF's local definitions whose octet 50 is the number of a member, and those in which octet 51 belongs to it. */
    private static final Set<Integer> SHORT_MEMBERS = Set.of(1, 13, 17, 18, 19, 26, 27, 28, 30, 31, 36, 37, 40, 49, 50);

    private static final Set<Integer> LONG_MEMBERS = Set.of(15, 16, 23);

    private Edition1Products() {}

    public static GribProduct read(Octets section) {
        boolean ecmwf = section.at(5) == ParameterKeys.ECMWF || section.at(26) == ParameterKeys.ECMWF;
        char tables = ParameterKeys.tablesOf(ecmwf ? ParameterKeys.ECMWF : section.at(5), 0);
        FieldLevel level = FieldLevel.ofEdition1(section.at(10), section.at(11), section.at(12), tables);
        Map<String, Long> conditions = Map.of(
                "surface", section.unsigned(10, 1),
                "level", level.type().matches("(?i).*layer.*") ? section.unsigned(11, 1) : section.unsigned(11, 2),
                "top", section.unsigned(11, 1),
                "bottom", section.unsigned(12, 1),
                "range", section.unsigned(21, 1));
        int definition = ecmwf && section.length() > 50 ? section.at(41) : 0;
        int memberOctets = SHORT_MEMBERS.contains(definition) ? 1 : LONG_MEMBERS.contains(definition) ? 2 : 0;
        return new GribProduct(
                new ParameterKeys(1, section.at(4) + "_" + section.at(9), tables, conditions),
                definition == 0 ? "" : variant(section.at(43)),
                level,
                memberOctets == 0 ? OptionalInt.empty() : OptionalInt.of((int) section.unsigned(50, memberOctets)),
                time(section),
                Optional.empty());
    }

    /** From the type under which ECMWF archives a field. */
    private static String variant(int type) {
        return switch (type) {
            case 17 -> "mean";
            case 18 -> "spread";
            default -> "";
        };
    }

    private static FieldTime time(Octets section) {
        LocalDateTime run = FieldTime.date((section.at(25) - 1) * 100L + section.at(13), section, 14, 0);
        int range = section.at(21);
        String statistic = statistic(range);
        long first = range == 10 ? section.unsigned(19, 2) : section.at(19);
        // In a statistic of several runs or analyses, the second number is the time between those.
        long last = statistic.isEmpty() || Set.of(113, 123, 124).contains(range) ? first : section.at(20);
        return FieldTime.of(run, later(run, first, section.at(18)), later(run, last, section.at(18)), statistic);
    }

    private static String statistic(int range) {
        return switch (range) {
            case 0, 1, 10, 14 -> "";
            case 2 -> "period";
            case 3 -> "avg";
            case 4 -> "accum";
            case 5 -> "diff";
            case 113 -> "avgfc";
            case 118 -> "max";
            case 119 -> "min";
            case 123 -> "avgua";
            case 124 -> "avgia";
            case 128 -> "avgas";
            case 130 -> "avgad";
            default -> "range" + range;
        };
    }

    /** The units 13 and 14 are a quarter and a half of an hour here. */
    private static LocalDateTime later(LocalDateTime run, long count, int unit) {
        return unit == 13 || unit == 14 ? run.plusMinutes(count * 15 * (unit - 12)) : FieldTime.later(run, count, unit);
    }
}
