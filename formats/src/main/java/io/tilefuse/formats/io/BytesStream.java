package io.tilefuse.formats.io;

import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Objects;

/** Reads a range of {@link Bytes} in order. */
final class BytesStream extends InputStream {
    private final Bytes bytes;
    private final long end;
    private long position;

    BytesStream(Bytes bytes, long position, long length) {
        this.bytes = bytes;
        this.position = Objects.checkFromIndexSize(position, length, bytes.size());
        this.end = position + length;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        if (position == end && length > 0) {
            return -1;
        }
        int count = (int) Math.min(length, end - position);
        bytes.read(position, ByteBuffer.wrap(into, offset, count));
        position += count;
        return count;
    }

    @Override
    public long skip(long count) {
        long skipped = Math.max(0, Math.min(count, end - position));
        position += skipped;
        return skipped;
    }
}
