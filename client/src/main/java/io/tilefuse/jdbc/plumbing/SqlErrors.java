package io.tilefuse.jdbc.plumbing;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.ServerException;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLNonTransientException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLTransientConnectionException;
import java.sql.SQLTransientException;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the class and the SQLState for a failure. The vendor's code is Tilefuse's error number, where there is one. */
public final class SqlErrors {
    /** Most mistakes are a broken rule of the language. The others are listed. */
    private static final String BROKEN_RULE = "42000";

    private static final Map<Integer, String> STATES = Stream.of(ErrorCode.values())
            .collect(Collectors.toUnmodifiableMap(ErrorCode::number, SqlErrors::state, (first, same) -> first));

    private SqlErrors() {}

    private static String state(ErrorCode code) {
        return switch (code) {
            case NOT_SUPPORTED -> "0A000";
            case CONVERSION_FAILED, BAD_UPLOAD, BAD_IMPORT, BAD_GEOMETRY, BAD_CRS, BAD_SCALE_FACTOR -> "22000";
            case OVERFLOW -> "22003";
            case DIVISION_BY_ZERO -> "22012";
            case PARTLY_OUTSIDE, WHOLLY_OUTSIDE, SHAPE_OUTSIDE, POLYGONS_OUTSIDE, NO_SUCH_COORDINATE, BAD_INTERVAL ->
                "2202E";
            case TYPE_IN_USE, DOES_NOT_FIT_COLLECTION, UPDATE_BOUNDS, GRIDS_DIFFER, ALREADY_IMPORTED -> "23000";
            case TRANSACTION_STATE -> "25000";
            case READ_ONLY -> "25006";
            case TRANSACTION_EXPIRED -> "40000";
            case CONFLICT -> "40001";
            case FILE_NOT_ALLOWED -> "42501";
            case COLLECTION_EXISTS, TYPE_EXISTS -> "42S01";
            case UNKNOWN_COLLECTION, NO_COLLECTION_TO_DROP -> "42S02";
            case BUSY -> "53000";
            case LIMIT_EXCEEDED -> "54000";
            case CANCELLED -> "HY008";
            case TIME_LIMIT -> "HYT00";
            default -> BROKEN_RULE;
        };
    }

    private static String state(ServerException failure) {
        return switch (failure.status()) {
            case ServerException.NO_ANSWER -> "08006";
            case 401 -> "28000";
            case 403 -> "42501";
            case 413 -> "54000";
            case 429, 503 -> "53000";
            default -> "HY000";
        };
    }

    public static SQLException of(Exception failure) {
        if (failure instanceof SQLException known) {
            return known;
        }
        if (failure instanceof IOException && failure.getCause() instanceof SQLException known) {
            return known;
        }
        String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        if (failure instanceof RasqlException mistake) {
            return error(STATES.getOrDefault(mistake.number(), BROKEN_RULE), message, mistake.number(), mistake);
        }
        return error(failure instanceof ServerException refusal ? state(refusal) : "HY000", message, 0, failure);
    }

    public static SQLException error(String state, String message) {
        return error(state, message, 0, null);
    }

    public static SQLException error(String state, String message, int number, @Nullable Throwable cause) {
        return switch (state.startsWith("HYT") ? "HYT" : state.substring(0, 2)) {
            case "08" ->
                state.equals("08006")
                        ? new SQLTransientConnectionException(message, state, number, cause)
                        : new SQLNonTransientConnectionException(message, state, number, cause);
            case "0A" -> new SQLFeatureNotSupportedException(message, state, number, cause);
            case "22" -> new SQLDataException(message, state, number, cause);
            case "23" -> new SQLIntegrityConstraintViolationException(message, state, number, cause);
            case "28" -> new SQLInvalidAuthorizationSpecException(message, state, number, cause);
            case "40" -> new SQLTransactionRollbackException(message, state, number, cause);
            case "42" -> new SQLSyntaxErrorException(message, state, number, cause);
            case "53" -> new SQLTransientException(message, state, number, cause);
            case "07", "24", "25", "54" -> new SQLNonTransientException(message, state, number, cause);
            case "HYT" -> new SQLTimeoutException(message, state, number, cause);
            default -> new SQLException(message, state, number, cause);
        };
    }

    public static SQLException unsupported(String what) {
        return error("0A000", "Tilefuse does not support " + what, ErrorCode.NOT_SUPPORTED.number(), null);
    }

    /** A call that JDBC forbids. */
    public static SQLException misuse(String message) {
        return error("HY010", message);
    }

    public static <N extends Number> N notNegative(N value, String what) throws SQLException {
        if (value.longValue() < 0) {
            throw error("22023", what + " cannot be negative");
        }
        return value;
    }

    public static <T> T notNull(@Nullable T value, String what) throws SQLException {
        if (value == null) {
            throw error("HY009", what + " cannot be null");
        }
        return value;
    }

    static SQLException closed(Class<?> api) {
        return error(api == Connection.class ? "08003" : "HY010", "this " + api.getSimpleName() + " is closed");
    }
}
