package io.tilefuse.formats.grib.product;

import java.util.Optional;
import java.util.OptionalInt;

/**
 * What a field shows.
 *
 * @param variant sets it apart from the plain value of its parameter, as {@code spread} or {@code percentile90} do. It is
 *     empty for the plain value
 * @param member its number in an ensemble
 * @param refusal what of it is not understood, if anything. The field then has a name, but no level or time
 */
public record GribProduct(
        ParameterKeys parameter,
        String variant,
        FieldLevel level,
        OptionalInt member,
        FieldTime time,
        Optional<String> refusal) {
    private static final String PROBABILITY = "probability";

    /** Whether its values are percentages, whatever the unit of its parameter is. */
    public boolean isProbability() {
        return variant.contains(PROBABILITY);
    }

    static String probability(String condition) {
        return PROBABILITY + "_" + condition;
    }

    /** A number as a part of a name, in which 2.5 is {@code 2p5} and -1 is {@code m1}. */
    static String word(double number) {
        return FieldLevel.spell(number).replace('.', 'p').replace('-', 'm');
    }
}
