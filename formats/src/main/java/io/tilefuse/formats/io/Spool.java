package io.tilefuse.formats.io;

import io.tilefuse.model.StopSignal;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that one thread writes in order and any thread then reads. The first ones stay in memory, the others go to a
 * temporary file that loses its name as soon as it is open, so that a crash leaves nothing behind.
 *
 * <p>Reading needs no flush. {@link #close} <em>discards</em> the bytes, so do not close a stream that wraps a spool.
 */
public final class Spool extends OutputStream implements Bytes {
    private static final int PAGE_BYTES = 64 * 1024;

    // Full pages lie in memory and then in the file. The page being filled is always the tail.
    private final long memoryLimit;
    private final List<byte[]> pages = new ArrayList<>();
    private @Nullable FileChannel file;
    private byte[] tail = new byte[PAGE_BYTES];
    private int tailLength;
    private long tailStart;
    private volatile boolean closed;

    /** A spool that takes at most this much memory, or one page of 64 KB if that is more. */
    public Spool(long memoryLimit) {
        this.memoryLimit = memoryLimit;
    }

    @Override
    public void write(int value) throws IOException {
        makeRoom();
        tail[tailLength++] = (byte) value;
    }

    @Override
    public void write(byte[] from, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, from.length);
        for (int done = 0; done < length; ) {
            makeRoom();
            int count = Math.min(length - done, PAGE_BYTES - tailLength);
            System.arraycopy(from, offset + done, tail, tailLength, count);
            tailLength += count;
            done += count;
        }
    }

    @Override
    public long size() {
        return tailStart + tailLength;
    }

    @Override
    public void read(long position, ByteBuffer into) {
        requireOpen();
        long end = Objects.checkFromIndexSize(position, into.remaining(), size()) + into.remaining();
        long fileStart = (long) pages.size() * PAGE_BYTES;
        while (into.hasRemaining()) {
            long at = end - into.remaining();
            if (at < fileStart || at >= tailStart) {
                int offset = (int) (at % PAGE_BYTES);
                byte[] page = at < fileStart ? pages.get((int) (at / PAGE_BYTES)) : tail;
                into.put(page, offset, Math.min(into.remaining(), PAGE_BYTES - offset));
            } else {
                int count = (int) (Math.min(end, tailStart) - at);
                readFile(at - fileStart, into.slice(into.position(), count));
                into.position(into.position() + count);
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        pages.clear();
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void makeRoom() throws IOException {
        requireOpen();
        if (tailLength < PAGE_BYTES) {
            return;
        }
        StopSignal.check();
        if (tailStart + 2 * PAGE_BYTES <= memoryLimit) {
            pages.add(tail);
            tail = new byte[PAGE_BYTES];
        } else {
            if (file == null) {
                file = FileChannel.open(
                        Files.createTempFile("tilefuse-", ".spool"),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
            }
            for (ByteBuffer page = ByteBuffer.wrap(tail); page.hasRemaining(); ) {
                file.write(page);
            }
        }
        tailStart += PAGE_BYTES;
        tailLength = 0;
    }

    private void readFile(long position, ByteBuffer into) {
        try {
            FileBytes.readFully(Objects.requireNonNull(file), position, into);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the spool was closed, which discards its bytes");
        }
    }
}
