package io.tilefuse.model.tile;

import io.tilefuse.api.type.Atom;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One number from each cell of a tile, last axis fastest.
 *
 * @param values a {@code byte[]}, {@code short[]}, {@code int[]}, {@code long[]}, {@code float[]} or {@code double[]}
 *     as wide as the type; a bool is a byte that is 0 or 1
 * @param present 1 for a cell and 0 for a hole, whose value is zero; null if the channel has no holes
 */
@SuppressWarnings("ArrayRecordComponent") // Cells are never copied or compared through the record.
public record Channel(Atom type, Object values, byte @Nullable [] present) {
    /** A channel of zeros. */
    public static Channel allocate(Atom type, int cells) {
        Object values = switch (type) {
            case BOOL, CHAR, OCTET -> new byte[cells];
            case USHORT, SHORT -> new short[cells];
            case ULONG, LONG -> new int[cells];
            case UINT64, INT64 -> new long[cells];
            case FLOAT -> new float[cells];
            case DOUBLE -> new double[cells];
        };
        return new Channel(type, values, null);
    }

    /** A channel whose cells all have these {@linkplain Atom bits}. */
    public static Channel filled(Atom type, int cells, long bits) {
        Channel channel = allocate(type, cells);
        return bits == 0 ? channel : channel.fill(bits);
    }

    /** Gives all cells these {@linkplain Atom bits}. Only a channel's maker may, before anyone else sees it. */
    public Channel fill(long bits) {
        if (length() > 0) {
            set(0, bits);
            repeat(0, length());
        }
        return this;
    }

    /** Gives a run of cells the value of its first. */
    public void repeat(int from, int count) {
        for (int done = 1; done < count; done += Math.min(done, count - done)) {
            System.arraycopy(values, from, values, from + done, Math.min(done, count - done));
        }
    }

    public int length() {
        return Array.getLength(values);
    }

    /** Whether there is a cell, and not a hole. */
    public boolean has(int cell) {
        return present == null || present[cell] != 0;
    }

    /** The {@linkplain Atom bits} of one cell. */
    public long get(int cell) {
        return switch (type) {
            case BOOL, OCTET -> ((byte[]) values)[cell];
            case CHAR -> ((byte[]) values)[cell] & 0xff;
            case SHORT -> ((short[]) values)[cell];
            case USHORT -> ((short[]) values)[cell] & 0xffff;
            case LONG -> ((int[]) values)[cell];
            case ULONG -> Integer.toUnsignedLong(((int[]) values)[cell]);
            case UINT64, INT64 -> ((long[]) values)[cell];
            case FLOAT -> Double.doubleToRawLongBits(((float[]) values)[cell]);
            case DOUBLE -> Double.doubleToRawLongBits(((double[]) values)[cell]);
        };
    }

    /** Sets one cell from its {@linkplain Atom bits}. Only a channel's maker may, before anyone else sees it. */
    public void set(int cell, long bits) {
        switch (type) {
            case BOOL, CHAR, OCTET -> ((byte[]) values)[cell] = (byte) bits;
            case USHORT, SHORT -> ((short[]) values)[cell] = (short) bits;
            case ULONG, LONG -> ((int[]) values)[cell] = (int) bits;
            case UINT64, INT64 -> ((long[]) values)[cell] = bits;
            case FLOAT -> ((float[]) values)[cell] = (float) Double.longBitsToDouble(bits);
            case DOUBLE -> ((double[]) values)[cell] = Double.longBitsToDouble(bits);
        }
    }

    /** Copies a run of values into the buffer, in its byte order, and moves its position past them. */
    public void writeTo(ByteBuffer buffer, int from, int count) {
        switch (type) {
            case BOOL, CHAR, OCTET -> buffer.put(buffer.position(), (byte[]) values, from, count);
            case USHORT, SHORT -> buffer.asShortBuffer().put((short[]) values, from, count);
            case ULONG, LONG -> buffer.asIntBuffer().put((int[]) values, from, count);
            case UINT64, INT64 -> buffer.asLongBuffer().put((long[]) values, from, count);
            case FLOAT -> buffer.asFloatBuffer().put((float[]) values, from, count);
            case DOUBLE -> buffer.asDoubleBuffer().put((double[]) values, from, count);
        }
        buffer.position(buffer.position() + count * type.bytes());
    }

    /** The reverse of {@link #writeTo}. */
    public void readFrom(ByteBuffer buffer, int from, int count) {
        switch (type) {
            case BOOL, CHAR, OCTET -> buffer.get(buffer.position(), (byte[]) values, from, count);
            case USHORT, SHORT -> buffer.asShortBuffer().get((short[]) values, from, count);
            case ULONG, LONG -> buffer.asIntBuffer().get((int[]) values, from, count);
            case UINT64, INT64 -> buffer.asLongBuffer().get((long[]) values, from, count);
            case FLOAT -> buffer.asFloatBuffer().get((float[]) values, from, count);
            case DOUBLE -> buffer.asDoubleBuffer().get((double[]) values, from, count);
        }
        buffer.position(buffer.position() + count * type.bytes());
    }

    /** The memory that the values and the mask take. */
    public long bytes() {
        return (long) length() * type.bytes() + (present == null ? 0 : present.length);
    }
}
