package io.tilefuse.storage.h2;

import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one BLOB. H2 describes them by a list of pieces, each a tag and what follows it:
 *
 * <pre>
 *   0  length, bytes     a short piece, in the list itself
 *   1  length, key       a piece in the map of BLOB data
 *   2  length, key       more of the list, in that map
 * </pre>
 */
final class BlobStream extends InputStream {
    private static final int INLINE = 0;
    private static final int IN_MAP = 1;

    private final BlobPages pages;
    private final Deque<ByteBuffer> lists = new ArrayDeque<>();
    private ByteBuffer piece = ByteBuffer.allocate(0);
    private @Nullable ByteBuffer buffer;

    BlobStream(BlobPages pages, byte[] pieces) {
        this.pages = pages;
        lists.push(ByteBuffer.wrap(pieces));
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? piece.get() & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (length > 0 && !hasMore()) {
            return -1;
        }
        int count = Math.min(length, piece.remaining());
        piece.get(into, offset, count);
        return count;
    }

    @Override
    public long skip(long length) throws IOException {
        int count = length > 0 && hasMore() ? (int) Math.min(length, piece.remaining()) : 0;
        piece.position(piece.position() + count);
        return count;
    }

    private boolean hasMore() throws IOException {
        while (!piece.hasRemaining() && !lists.isEmpty()) {
            if (lists.element().hasRemaining()) {
                advance(lists.element());
            } else {
                lists.pop();
            }
        }
        return piece.hasRemaining();
    }

    private void advance(ByteBuffer list) throws IOException {
        try {
            int tag = list.get();
            long length = DataUtils.readVarLong(list);
            if (tag == INLINE) {
                piece = list.slice(list.position(), (int) length);
                list.position(list.position() + (int) length);
            } else if (tag == IN_MAP) {
                buffer = buffer == null ? pages.takeBuffer() : buffer;
                piece = pages.read(DataUtils.readVarLong(list), (int) length, buffer);
            } else {
                lists.push(pages.readThroughH2(DataUtils.readVarLong(list)));
            }
        } catch (MVStoreException | BufferUnderflowException | IndexOutOfBoundsException damage) {
            throw new IOException("a part of it cannot be found in the file", damage);
        }
    }

    @Override
    public void close() {
        lists.clear();
        piece = ByteBuffer.allocate(0);
        if (buffer != null) {
            pages.giveBack(buffer);
            buffer = null;
        }
    }
}
