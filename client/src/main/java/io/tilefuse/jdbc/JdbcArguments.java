package io.tilefuse.jdbc;

import io.tilefuse.api.Argument;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.Upload;
import io.tilefuse.jdbc.plumbing.SqlErrors;
import java.sql.Blob;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Timestamp;
import org.jspecify.annotations.Nullable;

/** Turns the value of a parameter into what a statement sees. It adds JDBC's own classes to {@link Argument#of}. */
final class JdbcArguments {
    private JdbcArguments() {}

    static Argument of(@Nullable Object value) throws SQLException {

        if (value instanceof byte[] file) {
            // Callers fill one buffer again and again for a batch.
            return Upload.of(file.clone());
        }
        if (value instanceof Blob file) {
            return Upload.of(file.getBinaryStream());
        }
        if (value instanceof Date day) {
            return of(day.toLocalDate());
        }
        if (value instanceof Timestamp time) {
            return of(time.toLocalDateTime());
        }
        try {
            return value instanceof CellArray array ? array.argument() : Argument.of(value);
        } catch (IllegalArgumentException unfit) {
            throw SqlErrors.error("0A000", String.valueOf(unfit.getMessage()), ErrorCode.NOT_SUPPORTED.number(), unfit);
        }
    }
}
