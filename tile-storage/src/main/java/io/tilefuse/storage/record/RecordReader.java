package io.tilefuse.storage.record;

import io.tilefuse.api.StorageException;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Reads what a {@link RecordWriter} wrote. The checksum is tested first, so what follows can be trusted. */
public final class RecordReader {
    private final byte[] bytes;
    private int position;

    private RecordReader(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Opens a sealed record, or reports that the thing of this name is damaged. */
    public static RecordReader open(byte[] sealed, Supplier<String> name) {
        int length = sealed.length - Integer.BYTES;
        if (length <= 0 || ByteBuffer.wrap(sealed).getInt(length) != RecordWriter.checksum(sealed, length)) {
            throw new StorageException(name.get() + " is damaged: its checksum does not match");
        }
        return new RecordReader(sealed);
    }

    public boolean hasMore() {
        return position < bytes.length - Integer.BYTES;
    }

    public long number() {
        long zigzag = 0;
        byte group;
        int shift = 0;
        do {
            group = bytes[position++];
            zigzag |= (group & 0x7fL) << shift;
            shift += 7;
        } while (group < 0);
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    /** A number that was an {@code int}. */
    public int count() {
        return Math.toIntExact(number());
    }

    public boolean flag() {
        return number() != 0;
    }

    public double real() {
        return Double.longBitsToDouble(number());
    }

    public String text() {
        return new String(bytes(), StandardCharsets.UTF_8);
    }

    public byte[] bytes() {
        int length = count();
        position += length;
        return Arrays.copyOfRange(bytes, position - length, position);
    }

    public Interval interval() {
        return new Interval(number(), number());
    }

    public Domain domain() {
        long[] lo = new long[count()];
        long[] hi = new long[lo.length];
        for (int axis = 0; axis < lo.length; axis++) {
            lo[axis] = number();
            hi[axis] = lo[axis] + number() - 1;
        }
        return Domain.of(lo, hi);
    }

    public <T> List<T> list(Supplier<T> readItem) {
        int size = count();
        List<T> items = new ArrayList<>(size);
        for (int n = 0; n < size; n++) {
            items.add(readItem.get());
        }
        return List.copyOf(items);
    }
}
