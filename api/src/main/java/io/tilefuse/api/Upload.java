package io.tilefuse.api;

import io.tilefuse.api.support.Internal;
import io.tilefuse.api.support.PublicApi;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Bytes sent with a statement. The statement sees them as a char array with one axis, unless they are {@link #asCells}. */
@PublicApi
public final class Upload implements Argument {
    /** Where the bytes are. */
    @Internal
    public sealed interface Content {}

    /** Bytes in memory. */
    @Internal
    public record InMemory(ByteBuffer bytes) implements Content {}

    /** A file. */
    @Internal
    public record InFile(Path file) implements Content {}

    /** A stream, which can be read once. */
    @Internal
    public record InStream(InputStream stream) implements Content {}

    /** What raw cells are. */
    @Internal
    public record Shape(String domain, String arrayType) {}

    private final Content content;
    private final Optional<Shape> shape;

    private final Optional<List<String>> variables;

    private Upload(Content content, Optional<Shape> shape) {
        this(content, shape, Optional.empty());
    }

    private Upload(Content content, Optional<Shape> shape, Optional<List<String>> variables) {
        this.variables = variables;
        this.content = content;
        this.shape = shape;
    }

    /** Bytes in memory, which are not copied. */
    public static Upload of(byte[] bytes) {
        return new Upload(new InMemory(ByteBuffer.wrap(bytes)), Optional.empty());
    }

    /** A file, of which only the parts that the statement needs are read. */
    public static Upload of(Path file) {
        return new Upload(new InFile(file), Optional.empty());
    }

    /** A stream, which is read to its end and left open. What does not fit in memory goes to a temporary file. */
    public static Upload of(InputStream stream) {
        return new Upload(new InStream(stream), Optional.empty());
    }

    /**
     * These bytes as raw cells: little-endian, last axis fastest, bands interleaved.
     *
     * @param domain such as {@code [0:99,0:49]}
     * @param arrayType the name of an array type, such as {@code GreyImage}, or a cell type, such as {@code float}
     */
    public Upload asCells(String domain, String arrayType) {
        return new Upload(content, Optional.of(new Shape(domain, arrayType)));
    }

    /** These bytes as the cells of a result. No argument says which cells are missing, and only NaN speaks for itself. */
    @Internal
    public Upload asCells(DomainBounds domain, CellType type, Optional<String> nodata) {
        if (nodata.isPresent() && !type.channels().stream().allMatch(Atom::isFloating)) {
            throw new IllegalArgumentException("as an argument, this array would have the number " + nodata.get()
                    + " in its missing cells. Fill them with coalesce in its query, or store it with select ... into.");
        }
        return asCells(domain.toString(), type.toString());
    }

    /** These bytes as a file, whose variables the statement sees as one array with coordinates. With none named, all are. */
    @Internal
    public Upload asLabelledArray(List<String> names) {
        return new Upload(content, Optional.empty(), Optional.of(List.copyOf(names)));
    }

    /** Present for a {@linkplain #asLabelledArray labelled array}. */
    @Internal
    public Optional<List<String>> variables() {
        return variables;
    }

    @Internal
    public Content content() {
        return content;
    }

    @Internal
    public Optional<Shape> shape() {
        return shape;
    }
}
