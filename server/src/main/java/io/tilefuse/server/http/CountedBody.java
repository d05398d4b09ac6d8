package io.tilefuse.server.http;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;

/** A request's body, which has its length so far checked with each read. */
final class CountedBody extends InputStream {
    private final InputStream body;
    private final LongConsumer check;
    private long total;

    CountedBody(InputStream body, LongConsumer check) {
        this.body = body;
        this.check = check;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = body.read(bytes, offset, length);
        total += Math.max(0, count);
        check.accept(total);
        return count;
    }
}
