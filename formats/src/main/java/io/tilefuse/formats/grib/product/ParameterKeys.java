package io.tilefuse.formats.grib.product;

import java.util.Map;

/**
 * All that the name of a field's parameter depends on.
 *
 * @param code the table and the number in GRIB 1, as {@code 128_167}. In GRIB 2 the discipline, the category and the number
 * @param tables the letter of the set of tables that its centre goes by, as in {@code make_grib_parameters.py}
 * @param conditions by the short keys of that script
 */
public record ParameterKeys(int edition, String code, char tables, Map<String, Long> conditions) {
    static final int ECMWF = 98;
    private static final int NCEP = 7;
    private static final int DWD = 78;

    /** The first version of the WMO's tables under which ECMWF's parameters have their new names. */
    private static final int RENAMING_VERSION = 34;

    static char tablesOf(int centre, int version) {
        return switch (centre) {
            case ECMWF -> version < RENAMING_VERSION ? 'e' : 'E';
            case NCEP -> 'N';
            case DWD -> 'D';
            default -> 'W';
        };
    }
}
