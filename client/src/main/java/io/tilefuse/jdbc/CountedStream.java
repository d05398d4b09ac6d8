package io.tilefuse.jdbc;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** The first so many bytes of a stream. It is an error if there are fewer. */
final class CountedStream extends InputStream {
    private final InputStream source;
    private long left;

    CountedStream(InputStream source, long length) {
        this.source = source;
        this.left = length;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (left == 0) {
            return -1;
        }
        int count = source.read(into, offset, (int) Math.min(length, left));
        if (count < 0) {
            throw new EOFException("the stream ended " + left + " bytes before the length that was given for it");
        }
        left -= count;
        return count;
    }
}
