package io.tilefuse.jdbc;

import io.tilefuse.api.Argument;
import io.tilefuse.api.Upload;
import io.tilefuse.jdbc.plumbing.SqlErrors;
import java.sql.Blob;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Timestamp;
import org.jspecify.annotations.Nullable;

/** Turns the value of a parameter into what a statement sees. It adds JDBC's own classes to {@link Argument#of}. */
final class Arguments {
    private Arguments() {}

    static Argument of(@Nullable Object value) throws SQLException {
        if (value instanceof CellArray array) {
            return array.argument();
        }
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
            return Argument.of(value);
        } catch (IllegalArgumentException otherClass) {
            String what = value == null ? "null" : value.getClass().getSimpleName();
            throw SqlErrors.unsupported(what + " as a parameter"
                    + (what.endsWith("[]") ? ". An array of cells needs a domain: see CellArray.of." : ""));
        }
    }
}
