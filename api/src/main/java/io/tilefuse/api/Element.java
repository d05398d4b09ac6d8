package io.tilefuse.api;

import io.tilefuse.api.support.Internal;
import io.tilefuse.api.support.PublicApi;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One element of a {@link Result}, readable until that is closed. */
@PublicApi
public interface Element {
    /** What an element is. */
    enum Kind {
        /** One cell: a number, a bool or a struct. */
        SCALAR,
        /** Such as {@code [1,2]}. */
        POINT,
        /** Such as {@code 0:9}. */
        INTERVAL,
        /** Such as {@code [0:9,0:4]}. */
        DOMAIN,
        /** Any other text, such as a plan or a date. */
        STRING,
        /** Raw cells: little-endian, last axis fastest, bands interleaved. */
        ARRAY,
        /** A file's bytes, as {@code encode} gives them. */
        ENCODED
    }

    /** What this element is. */
    Kind kind();

    /**
     * The element as a Java value. An array is {@link Cells}, an encoded file a {@code byte[]}, and a text a
     * {@code String}. A scalar is exact, and null if it is missing:
     *
     * <ul>
     *   <li>{@code Boolean}, {@code Float} or {@code Double} for the type of that name
     *   <li>{@code Integer} for an integer whose type fits one, else {@code Long}, and {@code BigDecimal} for {@code uint64}
     *   <li>A {@code Map} from names to values, in order, for a struct, and for a complex number's {@code re} and {@code im}
     * </ul>
     */
    default @Nullable Object value() {
        return switch (kind()) {
            case SCALAR -> CellValues.scalar(this);
            case ARRAY -> cells();
            case ENCODED -> bytes();
            case POINT, INTERVAL, DOMAIN, STRING -> text();
        };
    }

    /**
     * A number as the nearest {@code double}, or NaN if it is missing. A bool is 0 or 1.
     *
     * @throws IllegalStateException if this is no single number
     */
    default double doubleValue() {
        Number number = CellValues.number(this);
        return number == null ? Double.NaN : number.doubleValue();
    }

    /**
     * A whole number, exactly. A bool is 0 or 1.
     *
     * @throws IllegalStateException if this is no single number
     * @throws ArithmeticException if it is missing, has a fraction or does not fit
     */
    default long longValue() {
        Number number = CellValues.number(this);
        if (number == null) {
            throw new ArithmeticException("the value is missing");
        }
        boolean floating = number instanceof Float || number instanceof Double;
        try {
            return (floating ? new BigDecimal(number.doubleValue()) : new BigDecimal(number.toString()))
                    .longValueExact();
        } catch (ArithmeticException | NumberFormatException notWhole) {
            throw new ArithmeticException(number + " is no long");
        }
    }

    /**
     * An array, read into memory. One of 2 GiB or more is refused, and can be {@linkplain #writeTo streamed}.
     *
     * @throws IllegalStateException if this is no array
     */
    default Cells cells() {
        if (kind() != Kind.ARRAY) {
            throw new IllegalStateException(
                    "this element is no array of cells, but " + kind().name().toLowerCase(Locale.ROOT));
        }
        return Cells.of(this, bytes());
    }

    /** The type of a scalar or of an array's cells, such as {@code char} or {@code (red char, green char)}. */
    Optional<String> cellType();

    /** An array's domain, such as {@code [0:9,0:4]}. */
    Optional<String> domain();

    /** The value that stands for a missing cell in an array's raw cells, spelled as a scalar, if any can be missing. */
    default Optional<String> nodata() {
        return Optional.empty();
    }

    /** A scalar's exact value as one raw cell. Its text is rounded, and alone tells which bands are missing. */
    @Internal
    default Optional<byte[]> cell() {
        return Optional.empty();
    }

    /** The element's type as {@code rasql --type} prints it, such as {@code marray< char >}. */
    @Internal
    String schema();

    /** Such as {@code image/png}. */
    String mediaType();

    /** The usual ending of a file with this content, without the dot. */
    @Internal
    String extension();

    /**
     * Computes the content and streams it, in bounded memory. Texts are UTF-8, with no final line break. A mistake
     * that depends on the data, such as a division by zero, may be thrown after some bytes have been written.
     */
    void writeTo(OutputStream out) throws IOException;

    /** The content as a stream, whose reads throw what {@link #writeTo} would. */
    InputStream open();

    /** As {@link #writeTo}, but an array's cells are written as rows of numbers. */
    @Internal
    default void writeFormatted(OutputStream out) throws IOException {
        writeTo(out);
    }

    /** The whole content, in memory. */
    default byte[] bytes() {
        try {
            // A server that was asked for formatted cells sends text.
            if (kind() == Kind.ARRAY && !mediaType().startsWith("text/")) {
                return CellValues.raw(this);
            }
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            writeTo(out);
            return out.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * The whole content, as text. A scalar is spelled as the command prints it, which may round it. In rasql, a row of
     * {@code char} is a text too.
     *
     * @throws IllegalStateException for any other array, whose raw cells are no text
     */
    default String text() {
        if (kind() == Kind.ARRAY && !mediaType().startsWith("text/") && !CellValues.isRowOfCharacters(this)) {
            throw new IllegalStateException(
                    "an array's cells are no text. Read them with cells(), or select encode(..., \"csv\").");
        }
        return new String(bytes(), StandardCharsets.UTF_8);
    }
}
