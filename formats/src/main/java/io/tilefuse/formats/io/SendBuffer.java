package io.tilefuse.formats.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/**
 * Takes bytes without ever waiting, and sends them on when it is told to. A reader may pause for any time, and by then
 * whoever made the bytes has let go of the large buffers that it made them from. Closing it discards what was not sent.
 */
public final class SendBuffer extends OutputStream {
    private static final int MEMORY_BYTES = 512 << 10;
    private static final int TRANSFER_BYTES = 64 << 10;

    private Spool waiting = new Spool(MEMORY_BYTES);

    @Override
    public void write(int value) throws IOException {
        waiting.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        waiting.write(bytes, offset, length);
    }

    /** Sends all that has been written since the last time. */
    public void sendTo(OutputStream reader) throws IOException {
        byte[] buffer = new byte[(int) Math.min(TRANSFER_BYTES, waiting.size())];
        for (long sent = 0; sent < waiting.size(); sent += buffer.length) {
            int count = (int) Math.min(buffer.length, waiting.size() - sent);
            waiting.read(sent, ByteBuffer.wrap(buffer, 0, count));
            reader.write(buffer, 0, count);
        }
        waiting.close();
        waiting = new Spool(MEMORY_BYTES);
    }

    @Override
    public void close() {
        waiting.close();
    }
}
