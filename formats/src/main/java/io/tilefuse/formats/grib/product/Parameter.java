package io.tilefuse.formats.grib.product;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;

/**
 * A quantity, as the tables of ecCodes know it.
 *
 * @param name that of its variable in cfgrib. One that is in no table is named for its code, as {@code param0_1_250}
 * @param units empty if they are not known, as the next two are
 */
public record Parameter(String name, String units, String longName, String standardName) {
    /** Its lines for one code follow each other, and the first that fits counts. Searching it is quicker than parsing it. */
    private static final String TABLE = load();

    public static Parameter of(ParameterKeys keys) {
        String start = "\n" + keys.code() + "\t";
        for (int at = TABLE.indexOf(start); at >= 0 && TABLE.startsWith(start, at); ) {
            int end = TABLE.indexOf('\n', at + 1);
            String[] columns = TABLE.substring(at + start.length(), end).split("\t", -1);
            if (columns[0].indexOf(keys.tables()) >= 0 && holds(columns[1], keys.conditions())) {
                return new Parameter(columns[2], columns[3], columns[4], columns[5]);
            }
            at = end;
        }
        return new Parameter("param" + keys.code(), "", "", "");
    }

    private static boolean holds(String conditions, Map<String, Long> keys) {
        for (String condition : conditions.split(" ", -1)) {
            int equals = condition.indexOf('=');
            if (equals >= 0
                    && !condition
                            .substring(equals + 1)
                            .equals(String.valueOf(keys.get(condition.substring(0, equals))))) {
                return false;
            }
        }
        return true;
    }

    private static String load() {
        try (InputStream table = Objects.requireNonNull(Parameter.class.getResourceAsStream("parameters.tsv"))) {
            return new String(table.readAllBytes(), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
