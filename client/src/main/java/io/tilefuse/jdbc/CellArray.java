package io.tilefuse.jdbc;

import io.tilefuse.api.Argument;
import io.tilefuse.api.Cells;
import io.tilefuse.api.DomainBounds;
import io.tilefuse.api.Element;
import io.tilefuse.api.Upload;
import io.tilefuse.api.support.PublicApi;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.jdbc.plumbing.SqlErrors;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Optional;

/**
 * An array of cells, as a parameter or in a result. Cells are in the order in which the last axis varies fastest. Raw
 * cells are little-endian, with their bands interleaved.
 *
 * <p>{@link #open} needs no memory, whatever the size. {@link #cells} and {@link #getArray()} read them all first. An
 * array of more than a megabyte in a result must be read before the result set moves on, and can be streamed only once.
 */
@PublicApi
public final class CellArray implements WholeArray {

    /** Where the cells are. */
    interface Source {
        InputStream stream() throws SQLException;

        Cells cells() throws SQLException;

        /** Cells in memory can be sent each time that a statement runs, and a stream only once. */
        boolean isInMemory();
    }

    private record InMemory(Cells cells) implements Source {
        @Override
        public InputStream stream() {
            return cells.open();
        }

        @Override
        public boolean isInMemory() {
            return true;
        }
    }

    private record InStream(InputStream stream) implements Source {
        @Override
        public Cells cells() throws SQLException {
            throw SqlErrors.misuse("this array's cells are in a stream");
        }

        @Override
        public boolean isInMemory() {
            return false;
        }
    }

    private final DomainBounds domain;
    private final CellType type;
    private final Optional<String> nodata;
    private final Source source;

    private CellArray(DomainBounds domain, CellType type, Optional<String> nodata, Source source) {
        this.domain = domain;
        this.type = type;
        this.nodata = nodata;
        this.source = source;
    }

    static CellArray of(Element element, RowContent content) {
        return new CellArray(
                DomainBounds.parse(element.domain().orElseThrow()),
                CellType.of(element.cellType().orElseThrow()),
                element.nodata(),
                content);
    }

    /**
     * An array whose raw cells are read from a stream while the statement runs. The stream is left open.
     *
     * @param domain such as {@code [0:99,0:49]}
     * @param cellType such as {@code float} or {@code (red char, green char, blue char)}
     */
    public static CellArray of(String domain, String cellType, InputStream cells) {
        return new CellArray(
                DomainBounds.ofArgument(domain), CellType.of(cellType), Optional.empty(), new InStream(cells));
    }

    /** An array in memory, for {@code setArray}. {@code setObject} takes the cells as they are. */
    public static CellArray of(Cells cells) {
        return new CellArray(
                DomainBounds.parse(cells.domain()), CellType.of(cells.cellType()), cells.nodata(), new InMemory(cells));
    }

    /** Such as {@code [0:99,0:49]}. */
    public String domain() {
        return domain.toString();
    }

    /** The lowest coordinate on each axis. */
    public long[] origin() {
        return domain.origin();
    }

    /** The number of cells along each axis. */
    public long[] extents() {
        return domain.extents();
    }

    /** Such as {@code float} or {@code (red char, green char, blue char)}. */
    public String cellType() {
        return type.toString();
    }

    /** The value that missing cells have been given, spelled as rasql does, if any can be missing. */
    public Optional<String> nodata() {
        return nodata;
    }

    /** The raw cells. If the query fails midway, a read throws an {@link IOException} caused by an {@link SQLException}. */
    public InputStream open() throws SQLException {
        return source.stream();
    }

    /** The array in memory, where its cells can be read by their coordinates, by band, or all as one kind of number. */
    public Cells cells() throws SQLException {
        return source.cells();
    }

    /**
     * All cells, in a flat array of the narrowest primitive type that holds them: {@code float[]} for {@code float}, and
     * {@code short[]} for the unsigned {@code char}. Bands and complex numbers come as {@code Struct[]}. A missing
     * number is its {@link #nodata}.
     */
    @Override
    public Object getArray() throws SQLException {
        return JdbcValues.all(type, source.cells());
    }

    @Override
    public String getBaseTypeName() {
        return cellType();
    }

    @Override
    public int getBaseType() {
        return SqlType.of(type).code();
    }

    long byteCount() {
        return Math.min(domain.cells(), Long.MAX_VALUE / type.bytes()) * type.bytes();
    }

    Argument argument() throws SQLException {
        return source.isInMemory()
                ? Argument.of(source.cells())
                : Upload.of(source.stream()).asCells(domain, type, nodata);
    }

    /** In rasql, a text such as a collection's name is a row of {@code char}, which may end in a zero. */
    String text() throws SQLException {
        boolean text = type == Atom.CHAR && domain.dimension() == 1;
        return text ? StandardCharsets.UTF_8.decode(cells().buffer()).toString().replaceFirst("\0\\z", "") : toString();
    }

    @Override
    public String toString() {
        return type + " " + domain;
    }
}
