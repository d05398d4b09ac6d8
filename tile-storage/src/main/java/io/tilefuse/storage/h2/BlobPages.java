package io.tilefuse.storage.h2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Deque;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.Page;

/**
 * Reads the pieces of BLOBs, which have up to 256 KiB and nearly always a leaf of H2's B-tree to themselves.
 *
 * <p>H2 would allocate and copy such a leaf twice, and push its own pages out of its cache with it. Here H2 only says
 * where the leaf lies, and one system call brings it into a buffer that is used again. A leaf begins like this:
 *
 * <pre>
 *   length (4 bytes), check (2), number, map, count of keys, kind (1), the keys, and each value's length and bytes
 * </pre>
 */
final class BlobPages {
    private static final int MOST_PIECE_BYTES = 256 << 10;
    private static final int MOST_HEADER_BYTES = 64;

    private final MVMap<Long, byte[]> pieces;
    private final FileChannel file;
    private final Deque<ByteBuffer> idle = new ConcurrentLinkedDeque<>();

    BlobPages(MVMap<Long, byte[]> pieces, FileChannel file) {
        this.pieces = pieces;
        this.file = file;
    }

    ByteBuffer takeBuffer() {
        ByteBuffer buffer = idle.pollFirst();
        return buffer != null ? buffer : ByteBuffer.allocateDirect(MOST_HEADER_BYTES + MOST_PIECE_BYTES);
    }

    void giveBack(ByteBuffer buffer) {
        idle.addFirst(buffer);
    }

    /** A piece, which is in the buffer unless it shares its leaf or has not reached the file yet. */
    ByteBuffer read(long key, int length, ByteBuffer buffer) throws IOException {
        OptionalLong place = length >= 0 && length <= MOST_PIECE_BYTES ? placeOfLeaf(key) : OptionalLong.empty();
        if (place.isPresent()) {
            buffer.clear().limit(MOST_HEADER_BYTES + length);
            int count = 0;
            while (count >= 0 && buffer.hasRemaining()) {
                count = file.read(buffer, place.getAsLong() + buffer.position());
            }
            if (holdsOnly(buffer.flip(), key, length)) {
                return buffer.limit(buffer.position() + length);
            }
        }
        return readThroughH2(key);
    }

    ByteBuffer readThroughH2(long key) throws IOException {
        byte[] piece = pieces.get(key);
        if (piece == null) {
            throw new IOException("a part of it is missing");
        }
        return ByteBuffer.wrap(piece);
    }

    private OptionalLong placeOfLeaf(long key) {
        for (Page<Long, byte[]> page = pieces.getRootPage(); !page.isLeaf(); ) {
            int child = childFor(page, key);
            long position = page.getChildPagePos(child);
            if (DataUtils.isLeafPosition(position) && position > 1) { // 0 and 1 mark a page that is only in memory
                return H2Internals.placeOf(pieces.getStore(), position);
            }
            page = page.getChildPage(child);
        }
        return OptionalLong.empty();
    }

    /** The child before the first key that is greater. */
    private static int childFor(Page<Long, byte[]> node, long key) {
        int lo = 0;
        int hi = node.getKeyCount();
        while (lo < hi) {
            int middle = (lo + hi) >>> 1;
            if (node.getKey(middle) <= key) {
                lo = middle + 1;
            } else {
                hi = middle;
            }
        }
        return lo;
    }

    /** Whether a leaf has this one piece, at whose first byte the buffer then stands. */
    private boolean holdsOnly(ByteBuffer leaf, long key, int length) {
        if (leaf.remaining() < MOST_HEADER_BYTES) {
            return false;
        }
        leaf.position(Integer.BYTES + Short.BYTES);
        DataUtils.readVarInt(leaf);
        return DataUtils.readVarInt(leaf) == pieces.getId()
                && DataUtils.readVarInt(leaf) == 1
                && leaf.get() == DataUtils.PAGE_TYPE_LEAF
                && DataUtils.readVarLong(leaf) == key
                && DataUtils.readVarInt(leaf) == length
                && leaf.remaining() >= length;
    }
}
