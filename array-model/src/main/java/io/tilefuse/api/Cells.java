package io.tilefuse.api;

import io.tilefuse.model.Internal;
import io.tilefuse.model.PublicApi;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.type.Atom;
import io.tilefuse.model.type.CellType;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * An array in memory: an argument for a statement, or what {@link Element#cells} gives. Immutable. Flat cells are in the
 * order in which the last axis varies fastest.
 *
 * <p>A domain is written as {@code [0:99,0:49]}, with inclusive bounds. Each {@code of} method copies its cells, and
 * throws {@link IllegalArgumentException} unless they fill the domain.
 */
@PublicApi
public final class Cells {
    private final Domain domain;
    private final CellType type;
    private final Optional<String> nodata;
    private final byte[] raw;

    private Cells(Domain domain, CellType type, Optional<String> nodata, byte[] raw) {
        this.domain = domain;
        this.type = type;
        this.nodata = nodata;
        this.raw = raw;
    }

    /** An array of {@code short}. */
    public static Cells of(String domain, short[] cells) {
        return filled(
                domain, Atom.SHORT, cells.length, raw -> raw.asShortBuffer().put(cells));
    }

    /** An array of rasql's {@code long}, which has 32 bits. */
    public static Cells of(String domain, int[] cells) {
        return filled(domain, Atom.LONG, cells.length, raw -> raw.asIntBuffer().put(cells));
    }

    /** An array of {@code int64}. */
    public static Cells of(String domain, long[] cells) {
        return filled(
                domain, Atom.INT64, cells.length, raw -> raw.asLongBuffer().put(cells));
    }

    /** An array of {@code float}. */
    public static Cells of(String domain, float[] cells) {
        return filled(
                domain, Atom.FLOAT, cells.length, raw -> raw.asFloatBuffer().put(cells));
    }

    /** An array of {@code double}. */
    public static Cells of(String domain, double[] cells) {
        return filled(
                domain, Atom.DOUBLE, cells.length, raw -> raw.asDoubleBuffer().put(cells));
    }

    /**
     * An array of any type, from raw cells: little-endian, with their bands interleaved.
     *
     * @param cellType such as {@code char} or {@code (red char, green char, blue char)}
     */
    public static Cells of(String domain, String cellType, byte[] raw) {
        CellType type = CellType.of(cellType);
        if (raw.length % type.bytes() != 0) {
            throw new IllegalArgumentException(raw.length + " bytes are no whole number of cells of " + type);
        }
        return filled(domain, type, raw.length / type.bytes(), copy -> copy.put(raw));
    }

    private static Cells filled(String bounds, CellType type, int count, Consumer<ByteBuffer> filler) {
        Domain domain = Domain.parse(bounds);
        if (domain.cells() != count) {
            throw new IllegalArgumentException(
                    domain + " has " + domain.cells() + " cells, but " + count + " were given. Bounds are inclusive.");
        }
        byte[] raw = CellValues.room(domain, type);
        filler.accept(CellValues.buffer(raw));
        return new Cells(domain, type, Optional.empty(), raw);
    }

    /** An element's array, whose raw cells have been read. They are taken over. */
    @Internal
    public static Cells of(Element array, byte[] raw) {
        return new Cells(Domain.parse(array.domain().orElseThrow()), CellValues.type(array), array.nodata(), raw);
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

    /**
     * The value that missing cells hold, spelled as rasql does, if any can be missing. As an argument, the array has
     * that value in them like any other.
     */
    public Optional<String> nodata() {
        return nodata;
    }

    /**
     * The cell at these coordinates, of the class that {@link Element#value} gives for a scalar of its type.
     *
     * @throws IndexOutOfBoundsException if they are no point of the domain
     */
    public Object get(long... point) {
        if (point.length != domain.dimension() || !domain.contains(Domain.of(point, point))) {
            throw new IndexOutOfBoundsException(Arrays.toString(point) + " is no point of " + domain);
        }
        long cell = 0;
        for (int axis = 0; axis < point.length; axis++) {
            cell = cell * domain.extent(axis) + (point[axis] - domain.lo(axis));
        }
        return at((int) cell);
    }

    /** The cell at a place in the flat order. */
    @Internal
    public Object at(int index) {
        return CellValues.next(type, buffer().position(index * type.bytes()));
    }

    /**
     * All cells, each as the nearest {@code double}. A bool is 0 or 1.
     *
     * @throws IllegalStateException if a cell is more than one number
     */
    public double[] toDoubles() {
        Atom atom = atom();
        ByteBuffer cells = buffer();
        double[] values = new double[(int) domain.cells()];
        Arrays.setAll(values, n -> atom.toDouble(CellValues.bits(atom, cells)));
        return values;
    }

    /** As {@link #toDoubles}, with each cell as the nearest {@code float}. */
    public float[] toFloats() {
        Atom atom = atom();
        ByteBuffer cells = buffer();
        float[] values = new float[(int) domain.cells()];
        for (int n = 0; n < values.length; n++) {
            values[n] = (float) atom.toDouble(CellValues.bits(atom, cells));
        }
        return values;
    }

    /**
     * All cells, exactly. A bool is 0 or 1, and a {@code uint64} is to be read as unsigned.
     *
     * @throws IllegalStateException unless the cells are integers or bools
     */
    public long[] toLongs() {
        Atom atom = atom();
        if (atom.isFloating()) {
            throw new IllegalStateException("cells of " + type + " are no integers. Cast them in the query.");
        }
        ByteBuffer cells = buffer();
        long[] values = new long[(int) domain.cells()];
        Arrays.setAll(values, n -> CellValues.bits(atom, cells));
        return values;
    }

    private Atom atom() {
        if (type instanceof Atom atom) {
            return atom;
        }
        throw new IllegalStateException("a cell of " + type + " is more than one number. Select one band.");
    }

    /** The raw cells, with their bands interleaved, in a new little-endian buffer that cannot be written. */
    public ByteBuffer buffer() {
        return ByteBuffer.wrap(raw).asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The raw cells, with their bands interleaved. */
    public InputStream open() {
        return new ByteArrayInputStream(raw);
    }

    Upload upload() {
        return Upload.of(raw).asCells(domain(), cellType());
    }

    /** The cell type and the domain. */
    @Override
    public String toString() {
        return type + " " + domain;
    }
}
