package io.tilefuse.api;

import io.tilefuse.model.PublicApi;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** One element of a {@link Result}, readable until that is closed. */
@PublicApi
public interface Element {
    /** What an element is. All but the last two are short texts. */
    enum Kind {
        SCALAR,
        POINT,
        INTERVAL,
        DOMAIN,
        STRING,
        /** Raw cells: little-endian, last axis fastest, bands interleaved. */
        ARRAY,
        /** A file's bytes, as {@code encode} gives them. */
        ENCODED
    }

    Kind kind();

    /** The type of a scalar or of an array's cells, such as {@code char} or {@code (red char, green char)}. */
    Optional<String> cellType();

    /** An array's domain, such as {@code [0:9,0:4]}. */
    Optional<String> domain();

    /** The value that stands for a missing cell in an array's raw cells, spelled as a scalar, if any can be missing. */
    default Optional<String> nodata() {
        return Optional.empty();
    }

    /** A scalar's exact value as one raw cell. Its text is rounded, and alone tells which bands are missing. */
    default Optional<byte[]> cell() {
        return Optional.empty();
    }

    /** The element's type as {@code rasql --type} prints it, such as {@code marray< char >}. */
    String schema();

    String mediaType();

    /** The usual ending of a file with this content, without the dot. */
    String extension();

    /**
     * Computes the content and streams it, in bounded memory. Texts are UTF-8, with no final line break. A mistake
     * that depends on the data, such as a division by zero, may be thrown after some bytes have been written.
     */
    void writeTo(OutputStream out) throws IOException;

    /** The content as a stream, whose reads throw what {@link #writeTo} would. Close it before the result. */
    default InputStream open() {
        return Pipe.from(this::writeTo);
    }

    /** As {@link #writeTo}, but an array's cells are written as rows of numbers. */
    default void writeFormatted(OutputStream out) throws IOException {
        writeTo(out);
    }

    /** The whole content, in memory. */
    default byte[] bytes() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    /** The whole content, as text. */
    default String text() {
        return new String(bytes(), StandardCharsets.UTF_8);
    }
}
