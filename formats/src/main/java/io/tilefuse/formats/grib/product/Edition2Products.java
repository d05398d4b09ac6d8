package io.tilefuse.formats.grib.product;

import io.tilefuse.formats.grib.section.Octets;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads section 4 of GRIB 2. Its templates are made of the same few parts in one order: the parameter, what narrows
 * that down, the time and the level, what part of an ensemble it is, and the period that it sums up.
 */
public final class Edition2Products {
    /** What narrows a parameter down, with its octets. */
    private enum Subject {
        PLAIN(0),
        CHEMICAL(2),
        AEROSOL(24),
        POSTPROCESSED(5),
        WAVE_PERIODS(11);

        final int octets;

        Subject(int octets) {
            this.octets = octets;
        }
    }

    /** What follows the level, with its octets. */
    private enum Draw {
        SINGLE(0),
        MEMBER(3),
        REFORECAST_MEMBER(10),
        DERIVED(2),
        PROBABILITY(13),
        PERCENTILE(1),
        ERROR(0),
        AREA_STATISTIC(3);

        final int octets;

        Draw(int octets) {
            this.octets = octets;
        }
    }

    private record ProductTemplate(Subject subject, Draw draw, boolean hasPeriod) {}

    /** By the codes of tables 4.10 and 4.7. */
    private static final List<String> STATISTICS =
            List.of("avg", "accum", "max", "min", "diff", "rms", "sd", "cov", "sdiff", "ratio", "stdanom", "sum");

    private static final List<String> DERIVATIONS = List.of(
            "mean",
            "weightedMean",
            "sd",
            "normalizedSd",
            "spread",
            "anomalyIndex",
            "clusterMean",
            "iqr",
            "least",
            "greatest");

    private final Octets section;
    private final ProductTemplate template;
    private final Map<String, Long> conditions = new HashMap<>();

    /** How much later than in template 4.0 the time, the level and what follows them lie. */
    private final int shift;

    private Edition2Products(Octets section, ProductTemplate template) {
        this.section = section;
        this.template = template;
        this.shift = template.subject.octets;
    }

    /** A product, with the discipline and section 1 of its message. */
    public static GribProduct read(int discipline, Octets identification, Octets section) {
        String code = discipline + "_" + section.at(10) + "_" + section.at(11);
        char tables = ParameterKeys.tablesOf((int) identification.unsigned(6, 2), identification.at(10));
        int number = (int) section.unsigned(8, 2);
        return templateOf(number)
                .map(template -> new Edition2Products(section, template).product(code, tables, identification))
                .orElseGet(() -> new GribProduct(
                        new ParameterKeys(2, code, tables, Map.of()),
                        "template" + number,
                        FieldLevel.NONE,
                        OptionalInt.empty(),
                        FieldTime.NONE,
                        Optional.of("products of template 4." + number)));
    }

    private static Optional<ProductTemplate> templateOf(int number) {
        Subject subject = switch (number) {
            case 0, 1, 2, 5, 6, 7, 8, 9, 10, 11, 12, 15, 60, 61 -> Subject.PLAIN;
            case 40, 41, 42, 43 -> Subject.CHEMICAL;
            case 48, 49 -> Subject.AEROSOL;
            case 70, 71, 72, 73 -> Subject.POSTPROCESSED;
            case 103, 104 -> Subject.WAVE_PERIODS;
            default -> null;
        };
        Draw draw = switch (number) {
            case 1, 11, 41, 43, 49, 71, 73, 104 -> Draw.MEMBER;
            case 60, 61 -> Draw.REFORECAST_MEMBER;
            case 2, 12 -> Draw.DERIVED;
            case 5, 9 -> Draw.PROBABILITY;
            case 6, 10 -> Draw.PERCENTILE;
            case 7 -> Draw.ERROR;
            case 15 -> Draw.AREA_STATISTIC;
            default -> Draw.SINGLE;
        };
        boolean hasPeriod = Set.of(8, 9, 10, 11, 12, 42, 43, 61, 72, 73).contains(number);
        return Optional.ofNullable(subject).map(known -> new ProductTemplate(known, draw, hasPeriod));
    }

    private GribProduct product(String code, char tables, Octets identification) {
        conditions.put("localTables", identification.unsigned(11, 1));
        note("process", 12 + shift, 1);
        String variant =
                Stream.of(subject(), draw()).filter(part -> !part.isEmpty()).collect(Collectors.joining("_"));
        FieldLevel level = FieldLevel.of(
                note("surface", 23 + shift, 1),
                noteScaled("first", 24 + shift),
                note("secondSurface", 29 + shift, 1),
                noteScaled("second", 30 + shift),
                tables);
        FieldTime time = time(dateAt(identification, 13));
        boolean isMember = template.draw == Draw.MEMBER || template.draw == Draw.REFORECAST_MEMBER;
        return new GribProduct(
                new ParameterKeys(2, code, tables, conditions),
                variant,
                level,
                isMember ? OptionalInt.of(section.at(36 + shift)) : OptionalInt.empty(),
                time,
                Optional.empty());
    }

    private String subject() {
        return switch (template.subject) {
            case PLAIN, POSTPROCESSED -> "";
            case CHEMICAL -> "constituent" + note("constituent", 12, 2);
            case AEROSOL -> "aerosol" + note("aerosol", 12, 2) + interval("size", 14) + interval("wavelength", 25);
            case WAVE_PERIODS -> "waves" + interval("period", 12);
        };
    }

    /** A kind of interval and its two ends, or nothing if there is no such kind. */
    private String interval(String name, int octet) {
        return note(name, octet, 1) == 255
                ? ""
                : Stream.of(noteScaled(name + "From", octet + 1), noteScaled(name + "To", octet + 6))
                        .filter(end -> !end.isNaN())
                        .map(GribProduct::word)
                        .collect(Collectors.joining("to", "_" + name, ""));
    }

    private String draw() {
        int octet = 35 + shift;
        return switch (template.draw) {
            case SINGLE, MEMBER, REFORECAST_MEMBER -> "";
            case DERIVED -> named(DERIVATIONS, section.at(octet), "derived");
            case PROBABILITY -> GribProduct.probability(condition(octet + 2));
            case PERCENTILE -> "percentile" + section.at(octet);
            case ERROR -> "error";
            case AREA_STATISTIC -> "area_" + named(STATISTICS, note("statistic", octet, 1), "statistic");
        };
    }

    private String condition(int octet) {
        String lower = GribProduct.word(noteScaled("lower", octet + 1));
        String upper = GribProduct.word(noteScaled("upper", octet + 6));
        return switch (note("probability", octet, 1)) {
            case 0 -> "below" + lower;
            case 1 -> "above" + upper;
            case 2 -> lower + "to" + upper;
            case 3 -> "above" + lower;
            case 4 -> "below" + upper;
            default -> "type" + section.at(octet) + "_" + lower + "_" + upper;
        };
    }

    private FieldTime time(LocalDateTime run) {
        LocalDateTime start = FieldTime.later(run, section.signed(19 + shift, 4), section.at(18 + shift));
        if (!template.hasPeriod) {
            return FieldTime.of(run, start, start, "");
        }
        int period = 35 + shift + template.draw.octets;
        note("lengthUnit", period + 14, 1);
        note("length", period + 15, 4);
        return FieldTime.of(
                run, start, dateAt(section, period), named(STATISTICS, note("statistic", period + 12, 1), "statistic"));
    }

    private static LocalDateTime dateAt(Octets section, int octet) {
        return FieldTime.date(section.unsigned(octet, 2), section, octet + 2, section.at(octet + 6));
    }

    private static String named(List<String> names, int code, String otherwise) {
        return code < names.size() ? names.get(code) : otherwise + code;
    }

    /** Reads a number on which the parameter's name may depend. */
    private int note(String key, int octet, int count) {
        conditions.put(key, section.unsigned(octet, count));
        return (int) section.unsigned(octet, count);
    }

    private double noteScaled(String key, int octet) {
        conditions.put(key + "Scale", section.isMissing(octet, 1) ? -1 : section.signed(octet, 1));
        conditions.put(key, section.isMissing(octet + 1, 4) ? -1 : section.signed(octet + 1, 4));
        return section.scaled(octet);
    }
}
