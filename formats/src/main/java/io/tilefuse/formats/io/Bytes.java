package io.tilefuse.formats.io;

import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Objects;

/** A run of bytes that any thread may read at any place. */
public interface Bytes {
    long size();

    /**
     * Fills the rest of the buffer with the bytes that start at the position.
     *
     * @throws IndexOutOfBoundsException if there are too few
     */
    void read(long position, ByteBuffer into);

    /** Fills the rest of the buffer with runs of one length, whose starts are {@code pitch} bytes apart. */
    default void readRuns(long position, int length, long pitch, ByteBuffer into) {
        for (long at = position; into.hasRemaining(); at += pitch) {
            read(at, into.slice(into.position(), length));
            into.position(into.position() + length);
        }
    }

    /** Says that these bytes are about to be read. Where a read waits for a network, they are fetched meanwhile. */
    default void expect(long position, long length) {}

    /** An unbuffered stream of all the bytes. It holds nothing that needs closing. */
    default InputStream open() {
        return open(0, size());
    }

    /** An unbuffered stream of some of the bytes. */
    default InputStream open(long position, long length) {
        return new BytesStream(this, position, length);
    }

    /** Some of the bytes, which are not copied. */
    default Bytes slice(long start, long length) {
        Objects.checkFromIndexSize(start, length, size());
        Bytes whole = this;
        return new Bytes() {
            @Override
            public long size() {
                return length;
            }

            @Override
            public void read(long position, ByteBuffer into) {
                whole.read(start + Objects.checkFromIndexSize(position, into.remaining(), length), into);
            }

            @Override
            public void readRuns(long position, int run, long pitch, ByteBuffer into) {
                long span = (into.remaining() / run - 1) * pitch + run;
                whole.readRuns(start + Objects.checkFromIndexSize(position, span, length), run, pitch, into);
            }

            @Override
            public void expect(long position, long count) {
                whole.expect(start + position, count);
            }
        };
    }

    /** The array's bytes, which are not copied. */
    static Bytes of(byte[] array) {
        return new Bytes() {
            @Override
            public long size() {
                return array.length;
            }

            @Override
            public void read(long position, ByteBuffer into) {
                Objects.checkFromIndexSize(position, into.remaining(), size());
                into.put(array, (int) position, into.remaining());
            }
        };
    }
}
