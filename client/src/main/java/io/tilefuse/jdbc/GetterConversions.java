package io.tilefuse.jdbc;

import io.tilefuse.jdbc.plumbing.SqlErrors;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Converts a value to the class that a getter returns. A number that does not fit is an error; a fraction is cut off. */
final class GetterConversions {
    private static final Map<Class<?>, Function<BigDecimal, Object>> EXACT = Map.of(
            BigDecimal.class, number -> number,
            BigInteger.class, BigDecimal::toBigInteger,
            Boolean.class, number -> number.signum() != 0,
            Byte.class, number -> number.toBigInteger().byteValueExact(),
            Short.class, number -> number.toBigInteger().shortValueExact(),
            Integer.class, number -> number.toBigInteger().intValueExact(),
            Long.class, number -> number.toBigInteger().longValueExact(),
            Float.class, number -> finite(number.floatValue()),
            Double.class, number -> finite(number.doubleValue()));

    private GetterConversions() {}

    static <T> @Nullable T to(Class<T> type, @Nullable Object given) throws SQLException {
        Object value = given instanceof RowContent content ? content.as(type) : given;
        return type.cast(value == null || type.isInstance(value) ? value : converted(type, value));
    }

    private static Object converted(Class<?> type, Object value) throws SQLException {
        if (type == String.class) {
            return value.toString();
        }
        if (type == Reader.class) {
            return new StringReader(value.toString());
        }
        if (value instanceof String text && (type == byte[].class || type == InputStream.class)) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            return type == byte[].class ? bytes : new ByteArrayInputStream(bytes);
        }
        if (value instanceof Number number && type == Double.class) {
            return number.doubleValue();
        }
        if (value instanceof Number number && type == Float.class) {
            if (Float.isInfinite(number.floatValue()) && Double.isFinite(number.doubleValue())) {
                throw tooLarge(value, type);
            }
            return number.floatValue();
        }
        Function<BigDecimal, Object> exact = EXACT.get(type);
        try {
            if (exact != null) {
                return exact.apply(decimal(value, type == BigDecimal.class));
            }
        } catch (ArithmeticException | NumberFormatException e) {
            if (value instanceof Number || e instanceof ArithmeticException) {
                throw tooLarge(value, type);
            }
        }
        throw SqlErrors.error("22018", "%.100s cannot be read as %s".formatted(value, type.getSimpleName()));
    }

    private static SQLException tooLarge(Object value, Class<?> type) {
        return SqlErrors.error("22003", value + " does not fit in " + type.getSimpleName());
    }

    private static Number finite(Number rounded) {
        if (Double.isInfinite(rounded.doubleValue())) {
            throw new ArithmeticException();
        }
        return rounded;
    }

    /** A floating number's shortest digits suit a decimal, but they would change a large whole number. */
    private static BigDecimal decimal(Object value, boolean shortest) {
        if (value instanceof Boolean truth) {
            return truth ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        boolean floating = value instanceof Double || value instanceof Float;
        return floating && !shortest
                ? new BigDecimal(((Number) value).doubleValue())
                : new BigDecimal(value.toString());
    }
}
