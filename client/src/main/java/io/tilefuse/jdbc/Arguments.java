package io.tilefuse.jdbc;

import io.tilefuse.api.Argument;
import io.tilefuse.api.Scalar;
import io.tilefuse.api.Upload;
import io.tilefuse.jdbc.plumbing.SqlErrors;
import io.tilefuse.model.type.Atom;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.Blob;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** Turns the Java value of a parameter into what a statement sees. */
final class Arguments {
    private static final BigDecimal LEAST_WHOLE = BigDecimal.valueOf(Long.MIN_VALUE);
    private static final BigDecimal MOST_WHOLE = new BigDecimal(Long.toUnsignedString(-1));

    private Arguments() {}

    static Argument of(@Nullable Object value) throws SQLException {
        if (value == null) {
            throw SqlErrors.unsupported("null as a parameter");
        }
        if (value instanceof Argument ready) {
            return ready;
        }
        if (value instanceof CellArray array) {
            return array.upload();
        }
        if (value instanceof byte[] file) {
            // Callers fill one buffer again and again for a batch.
            return Upload.of(file.clone());
        }
        if (value instanceof InputStream file) {
            return Upload.of(file);
        }
        if (value instanceof Blob file) {
            return Upload.of(file.getBinaryStream());
        }
        if (value instanceof Path file) {
            return Upload.of(file);
        }
        return Scalar.parse(typed(value));
    }

    private static String typed(Object value) throws SQLException {
        if (value instanceof Date day) {
            return typed(day.toLocalDate());
        }
        if (value instanceof Timestamp time) {
            return typed(time.toLocalDateTime());
        }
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
            case "java.lang.String", "java.time.LocalDate", "java.time.Instant" -> "string";
            default ->
                throw SqlErrors.unsupported(value.getClass().getSimpleName()
                        + " as a parameter"
                        + (value.getClass().isArray() ? ". An array of cells needs a domain: see CellArray.of." : ""));
        };
        return type + ":" + value;
    }
}
