package io.tilefuse.jdbc;

import io.tilefuse.api.Element;
import io.tilefuse.api.Upload;
import io.tilefuse.jdbc.plumbing.SqlErrors;
import io.tilefuse.model.PublicApi;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.type.Atom;
import io.tilefuse.model.type.CellType;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * An array of cells, as a parameter or in a result. Cells are in the order in which the last axis varies fastest. Raw
 * cells are little-endian, with their bands interleaved.
 *
 * <p>{@link #stream} needs no memory, whatever the size. Every other way to the cells reads them all first. An array of
 * more than a megabyte in a result must be read before the result set moves on, and can be streamed only once.
 */
@PublicApi
public final class CellArray implements WholeArray {

    /** Where the raw cells are. */
    interface Source {
        InputStream stream() throws SQLException;

        byte[] bytes() throws SQLException;

        /** Cells in memory can be sent each time that a statement runs, and a stream only once. */
        boolean isInMemory();
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record InMemory(byte[] bytes) implements Source {
        @Override
        public InputStream stream() {
            return new ByteArrayInputStream(bytes);
        }

        @Override
        public boolean isInMemory() {
            return true;
        }
    }

    private record InStream(InputStream stream) implements Source {
        @Override
        public byte[] bytes() throws SQLException {
            throw SqlErrors.misuse("this array's cells are in a stream");
        }

        @Override
        public boolean isInMemory() {
            return false;
        }
    }

    private final Domain domain;
    private final CellType type;
    private final Optional<String> nodata;
    private final Source source;

    private CellArray(Domain domain, CellType type, Optional<String> nodata, Source source) {
        this.domain = domain;
        this.type = type;
        this.nodata = nodata;
        this.source = source;
    }

    static CellArray of(Element element, Content content) {
        return new CellArray(
                Domain.parse(element.domain().orElseThrow()),
                Cells.type(element.cellType().orElseThrow()),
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
        return new CellArray(Domain.parse(domain), Cells.type(cellType), Optional.empty(), new InStream(cells));
    }

    /** An array with a copy of these raw cells. */
    public static CellArray of(String domain, String cellType, byte[] cells) {
        return filled(domain, Cells.type(cellType), cells.length, raw -> raw.put(cells));
    }

    /** An array of {@code short}. */
    public static CellArray of(String domain, short[] cells) {
        return filled(
                domain,
                Atom.SHORT,
                (long) Short.BYTES * cells.length,
                raw -> raw.asShortBuffer().put(cells));
    }

    /** An array of rasql's {@code long}, which has 32 bits. */
    public static CellArray of(String domain, int[] cells) {
        return filled(
                domain,
                Atom.LONG,
                (long) Integer.BYTES * cells.length,
                raw -> raw.asIntBuffer().put(cells));
    }

    /** An array of {@code int64}. */
    public static CellArray of(String domain, long[] cells) {
        return filled(
                domain,
                Atom.INT64,
                (long) Long.BYTES * cells.length,
                raw -> raw.asLongBuffer().put(cells));
    }

    public static CellArray of(String domain, float[] cells) {
        return filled(
                domain,
                Atom.FLOAT,
                (long) Float.BYTES * cells.length,
                raw -> raw.asFloatBuffer().put(cells));
    }

    public static CellArray of(String domain, double[] cells) {
        return filled(
                domain,
                Atom.DOUBLE,
                (long) Double.BYTES * cells.length,
                raw -> raw.asDoubleBuffer().put(cells));
    }

    private static CellArray filled(String domain, CellType type, long size, Consumer<ByteBuffer> filler) {
        byte[] raw = new byte[Math.toIntExact(size)];
        filler.accept(Cells.buffer(raw));
        CellArray array = new CellArray(Domain.parse(domain), type, Optional.empty(), new InMemory(raw));
        if (array.byteCount() != size) {
            throw new IllegalArgumentException(array + " takes " + array.byteCount()
                    + " bytes, but the cells given take " + size + ". Bounds are inclusive.");
        }
        return array;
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
    public InputStream stream() throws SQLException {
        return source.stream();
    }

    /** The raw cells, in a little-endian buffer that cannot be written. */
    public ByteBuffer buffer() throws SQLException {
        return ByteBuffer.wrap(source.bytes()).asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The cell at these coordinates, of the class that a scalar of its type has in a result set. */
    public Object get(long... point) throws SQLException {
        if (point.length != domain.dimension() || !domain.contains(Domain.of(point, point))) {
            throw SqlErrors.error("2202E", Arrays.toString(point) + " is no point of " + domain);
        }
        long cell = 0;
        for (int axis = 0; axis < point.length; axis++) {
            cell = cell * domain.extent(axis) + point[axis] - domain.lo(axis);
        }
        return Objects.requireNonNull(Cells.next(type, buffer().position((int) cell * type.bytes()), () -> false));
    }

    public double getDouble(long... point) throws SQLException {
        return Objects.requireNonNull(Conversions.to(Double.class, get(point)));
    }

    public long getLong(long... point) throws SQLException {
        return Objects.requireNonNull(Conversions.to(Long.class, get(point)));
    }

    /** All cells of an array of real numbers or bools. */
    public double[] toDoubles() throws SQLException {
        if (!(type instanceof Atom atom)) {
            throw SqlErrors.error("22018", "a cell of " + type + " is more than one number. Select one band.");
        }
        ByteBuffer cells = buffer();
        int count = (int) domain.cells();
        return Cells.filled(new double[count], count, (into, n) -> into[n] = atom.toDouble(Cells.bits(atom, cells)));
    }

    /**
     * All cells, in a flat array of the narrowest primitive type that holds them: {@code float[]} for {@code float}, and
     * {@code short[]} for the unsigned {@code char}. Bands and complex numbers come as {@code Struct[]}.
     */
    @Override
    public Object getArray() throws SQLException {
        return Cells.all(type, buffer());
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

    Upload upload() throws SQLException {
        return (source.isInMemory() ? Upload.of(source.bytes()) : Upload.of(source.stream()))
                .asCells(domain(), cellType());
    }

    /** In rasql, a text such as a collection's name is a row of {@code char}, which may end in a zero. */
    String text() throws SQLException {
        boolean text = type == Atom.CHAR && domain.dimension() == 1;
        return text ? StandardCharsets.UTF_8.decode(buffer()).toString().replaceFirst("\0\\z", "") : toString();
    }

    @Override
    public String toString() {
        return type + " " + domain;
    }
}
