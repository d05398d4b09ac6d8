package io.tilefuse.api;

import io.tilefuse.api.support.Internal;
import io.tilefuse.api.support.PublicApi;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.LongPredicate;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * An array in memory: an argument for a statement, or what {@link Element#cells} gives. Immutable. Flat cells are in the
 * order in which the last axis varies fastest.
 *
 * <p>A domain is written as {@code [0:99,0:49]}, with inclusive bounds. Each {@code of} method copies its cells, and
 * throws {@link IllegalArgumentException} unless that is a domain and they fill it.
 */
@PublicApi
public final class Cells {
    private final DomainBounds domain;
    private final CellType type;
    private final Optional<String> nodata;
    private final List<LongPredicate> marks;
    private final byte[] raw;

    private Cells(DomainBounds domain, CellType type, Optional<String> nodata, byte[] raw) {
        this.domain = domain;
        this.type = type;
        this.nodata = nodata;
        this.marks = CellValues.marks(type, nodata);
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
        DomainBounds domain = DomainBounds.ofArgument(bounds);
        if (domain.cells() != count) {
            throw new IllegalArgumentException(
                    domain + " has " + domain.cells() + " cells, but " + count + " were given. Bounds are inclusive.");
        }
        byte[] raw = CellValues.room(domain, type);
        filler.accept(CellValues.buffer(raw));
        return new Cells(domain, type, Optional.empty(), raw);
    }

    /**
     * The same bits as cells of another type, with no {@link #nodata}. So a {@code short[]} can hold {@code ushort}, and
     * an {@code int[]} of Java's pixels {@code (blue char, green char, red char, alpha char)}.
     *
     * @throws IllegalArgumentException unless a cell of that type has as many bytes
     */
    public Cells as(String cellType) {
        CellType other = CellType.of(cellType);
        if (other.bytes() != type.bytes()) {
            throw new IllegalArgumentException(
                    type + " and " + other + " differ in size. Cast the cells in the query.");
        }
        return new Cells(domain, other, Optional.empty(), raw);
    }

    /** An element's array, whose raw cells have been read. They are taken over. */
    @Internal
    public static Cells of(Element array, byte[] raw) {
        return new Cells(DomainBounds.parse(array.domain().orElseThrow()), CellValues.type(array), array.nodata(), raw);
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
     * The value that missing cells hold among the raw cells, spelled as rasql does, if any can be missing. For floats it is
     * NaN. An array of integers that has one cannot be an argument, where it would count as a number.
     */
    public Optional<String> nodata() {
        return nodata;
    }

    /**
     * The cell at these coordinates, of the class that {@link Element#value} gives for a scalar of its type, or null if
     * it is missing.
     *
     * @throws IndexOutOfBoundsException if they are no point of the domain
     */
    public @Nullable Object get(long... point) {
        return at((int) domain.offsetOf(point));
    }

    /** The cell at a place in the flat order. */
    @Internal
    public @Nullable Object at(int index) {
        Iterator<LongPredicate> bands = marks.iterator();
        return CellValues.next(
                type,
                buffer().position(index * type.bytes()),
                bits -> bands.next().test(bits));
    }

    /**
     * One band, as an array of its own. Bands without names are {@code "0"}, {@code "1"} and so on.
     *
     * @throws IllegalArgumentException if the cells have no such band
     */
    public Cells band(String name) {
        List<StructType.Field> fields = type instanceof StructType struct ? struct.fields() : List.of();
        int band = fields.stream().map(StructType.Field::name).toList().indexOf(name);
        if (band < 0) {
            throw new IllegalArgumentException("cells of " + type + " have no band " + name);
        }
        CellType part = fields.get(band).type();
        int offset = type.bands().stream().limit(band).mapToInt(CellType::bytes).sum();
        int size = part.bytes();
        int stride = type.bytes();
        byte[] picked = CellValues.room(domain, part);
        for (int from = offset, to = 0; to < picked.length; from += stride, to += size) {
            System.arraycopy(raw, from, picked, to, size);
        }
        return new Cells(domain, part, nodata.map(all -> CellValues.bands(all).get(band)), picked);
    }

    /**
     * All cells, each as the nearest {@code double}, or NaN if it is missing. A bool is 0 or 1.
     *
     * @throws IllegalStateException if a cell is more than one number
     */
    public double[] toDoubles() {
        DoubleSupplier cells = reals();
        double[] values = new double[count()];
        Arrays.setAll(values, n -> cells.getAsDouble());
        return values;
    }

    /** As {@link #toDoubles}, with each cell as the nearest {@code float}. */
    public float[] toFloats() {
        DoubleSupplier cells = reals();
        float[] values = new float[count()];
        for (int n = 0; n < values.length; n++) {
            values[n] = (float) cells.getAsDouble();
        }
        return values;
    }

    /**
     * All cells, exactly. A missing one is its {@link #nodata}, a bool is 0 or 1, and a {@code uint64} is to be read as
     * unsigned.
     *
     * @throws IllegalStateException unless the cells are integers or bools
     */
    public long[] toLongs() {
        LongSupplier cells = integers();
        long[] values = new long[count()];
        Arrays.setAll(values, n -> cells.getAsLong());
        return values;
    }

    /**
     * As {@link #toLongs}, in half the memory.
     *
     * @throws IllegalStateException unless an {@code int} holds every value of the cells' type
     */
    public int[] toInts() {
        LongSupplier cells = integers();
        if (!Atom.LONG.holds(atom())) {
            throw new IllegalStateException("an int cannot hold every " + type + ". Use toLongs.");
        }
        int[] values = new int[count()];
        Arrays.setAll(values, n -> (int) cells.getAsLong());
        return values;
    }

    private int count() {
        return (int) domain.cells();
    }

    private DoubleSupplier reals() {
        Atom atom = atom();
        LongPredicate missing = marks.get(0);
        ByteBuffer cells = buffer();
        return () -> {
            long bits = CellValues.bits(atom, cells);
            return missing.test(bits) ? Double.NaN : atom.toDouble(bits);
        };
    }

    private LongSupplier integers() {
        Atom atom = atom();
        if (atom.isFloating()) {
            throw new IllegalStateException("cells of " + type + " are no integers. Cast them in the query.");
        }
        ByteBuffer cells = buffer();
        return () -> CellValues.bits(atom, cells);
    }

    private Atom atom() {
        if (type instanceof Atom atom) {
            return atom;
        }
        throw new IllegalStateException("a cell of " + type + " is more than one number. Take one band.");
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
        return Upload.of(raw).asCells(domain, type, nodata);
    }

    /** Whether the other has the same domain, type, nodata and raw cells. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Cells that
                && domain.equals(that.domain)
                && type.equals(that.type)
                && nodata.equals(that.nodata)
                && Arrays.equals(raw, that.raw);
    }

    @Override
    public int hashCode() {
        return Objects.hash(domain, type, Arrays.hashCode(raw));
    }

    /** The cell type and the domain. */
    @Override
    public String toString() {
        return type + " " + domain;
    }
}
