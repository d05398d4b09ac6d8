package io.tilefuse.storage.record;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/** Writes values for a {@link RecordReader} to read in the same order. */
public final class RecordWriter {
    private static final int MOST_NUMBER_BYTES = 10;

    private byte[] bytes = new byte[256];
    private int length;

    /** A zigzag varint: small magnitudes of either sign take few bytes. */
    public RecordWriter number(long value) {
        reserve(MOST_NUMBER_BYTES);
        long rest = (value << 1) ^ (value >> 63);
        while ((rest & ~0x7fL) != 0) {
            bytes[length++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[length++] = (byte) rest;
        return this;
    }

    public RecordWriter flag(boolean value) {
        return number(value ? 1 : 0);
    }

    public RecordWriter real(double value) {
        return number(Double.doubleToRawLongBits(value));
    }

    public RecordWriter text(String value) {
        return bytes(value.getBytes(StandardCharsets.UTF_8));
    }

    public RecordWriter bytes(byte[] value) {
        number(value.length).reserve(value.length);
        System.arraycopy(value, 0, bytes, length, value.length);
        length += value.length;
        return this;
    }

    public RecordWriter interval(Interval interval) {
        return number(interval.lo()).number(interval.hi());
    }

    public RecordWriter domain(Domain domain) {
        number(domain.dimension());
        for (int axis = 0; axis < domain.dimension(); axis++) {
            number(domain.lo(axis)).number(domain.extent(axis));
        }
        return this;
    }

    public <T> RecordWriter list(List<T> items, Consumer<T> writeItem) {
        number(items.size());
        items.forEach(writeItem);
        return this;
    }

    /** The record, followed by its CRC-32C. */
    public byte[] seal() {
        byte[] sealed = Arrays.copyOf(bytes, length + Integer.BYTES);
        ByteBuffer.wrap(sealed).putInt(length, checksum(bytes, length));
        return sealed;
    }

    static int checksum(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    private void reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + more));
        }
    }
}
