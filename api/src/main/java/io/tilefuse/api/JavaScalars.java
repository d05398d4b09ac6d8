package io.tilefuse.api;

import io.tilefuse.api.type.Atom;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;

/** Chooses rasql's type for a Java number, bool, string or time. */
final class JavaScalars {
    private static final BigDecimal LEAST_WHOLE = BigDecimal.valueOf(Long.MIN_VALUE);
    private static final BigDecimal MOST_WHOLE = new BigDecimal(Long.toUnsignedString(-1));

    private JavaScalars() {}

    /** The value in the form that {@link Scalar#parse} reads. */
    static String typed(Object value) {
        if (value instanceof OffsetDateTime time) {
            return typed(time.toInstant());
        }
        if (value instanceof ZonedDateTime time) {
            return typed(time.toInstant());
        }
        if (value instanceof LocalDateTime time) {
            // Its own text drops zero seconds, and rasql would take that for the whole minute.
            return typed(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time));
        }
        if (value instanceof BigDecimal number) {
            boolean whole =
                    number.scale() <= 0 && number.compareTo(LEAST_WHOLE) >= 0 && number.compareTo(MOST_WHOLE) <= 0;
            return whole ? typed(number.toBigInteger()) : typed(number.doubleValue());
        }
        if (value instanceof BigInteger number) {
            return (number.bitLength() < Long.SIZE ? Atom.INT64 : Atom.UINT64) + ":" + number;
        }
        String type = switch (value.getClass().getName()) {
            case "java.lang.Boolean" -> "bool";
            case "java.lang.Byte" -> "octet";
            case "java.lang.Short" -> "short";
            case "java.lang.Integer" -> "long";
            case "java.lang.Long" -> "int64";
            case "java.lang.Float" -> "float";
            case "java.lang.Double" -> "double";
            case "java.lang.String",
                    "java.time.LocalDate",
                    "java.time.YearMonth",
                    "java.time.Year",
                    "java.time.Instant" -> "string";
            default ->
                throw new IllegalArgumentException(value.getClass().getSimpleName() + " cannot be an argument"
                        + (value.getClass().isArray()
                                ? ". An array of cells needs a domain: see Cells.of."
                                : ". Give a number, a Boolean, a String, a date of java.time, Cells or a Path."));
        };
        return type + ":" + value;
    }
}
