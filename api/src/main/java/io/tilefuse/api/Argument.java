package io.tilefuse.api;

import io.tilefuse.api.support.Internal;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What {@code $1}, {@code $2} and so on stand for. None is ever read as part of the statement's text. */
@Internal
public sealed interface Argument permits Upload, Scalar {
    /**
     * What a statement sees of a Java value, as {@link Request#of} lists it.
     *
     * @throws IllegalArgumentException for a value of any other class
     */
    static Argument of(@Nullable Object value) {
        if (value instanceof Argument ready) {
            return ready;
        }
        if (value instanceof Cells cells) {
            return cells.upload();
        }
        if (value instanceof byte[] file) {
            return Upload.of(file);
        }
        if (value instanceof InputStream file) {
            return Upload.of(file);
        }
        if (value instanceof Path file) {
            return Upload.of(file);
        }
        if (value == null) {
            throw new IllegalArgumentException("null cannot be an argument");
        }
        return Scalar.parse(JavaScalars.typed(value));
    }
}
