package io.tilefuse.formats.hdf5;

import io.jhdf.Utils;
import io.jhdf.btree.BTreeV2;
import io.jhdf.btree.record.HugeFractalHeapObjectUnfilteredRecord;
import io.jhdf.checksum.ChecksumUtils;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/**
 * HDF5's "fractal heap", where an object keeps its attributes or links once it has more than a few.
 *
 * <p>The heap's offsets are dealt out to a table of blocks. Those in its first two rows have the starting size, and each
 * later row doubles it. A block too large to hold objects directly is again such a table. A writer skips the blocks that
 * are too small for the object at hand, so a table may have gaps anywhere, and jhdf's reader stops at the first.
 */
final class ObjectHeap {
    // The kinds of object, which an id's first byte tells.
    private static final int MANAGED = 0;
    private static final int HUGE = 1;
    private static final int TINY = 2;

    private static final int BLOCKS_HAVE_CHECKSUMS = 2;

    private final CheckedStorage storage;
    private final boolean checksums;
    private final int width;
    private final long startingSize;
    private final long largestDirect;
    private final int offsetBytes;
    private final int lengthBytes;
    private final long root;
    private final int rootRows;

    private final Map<Long, ByteBuffer> tables = new HashMap<>();
    private final Map<Long, ByteBuffer> blocks = new HashMap<>();
    private final Map<Long, HugeFractalHeapObjectUnfilteredRecord> hugeObjects = new HashMap<>();

    ObjectHeap(CheckedStorage storage, long address) {
        this.storage = storage;
        int lengths = storage.getSizeOfLengths();
        int addresses = storage.getSizeOfOffsets();
        if (storage.map(address + 7, 2).getChar() != 0) {
            throw CheckedStorage.unsupported("compressed attributes or links");
        }
        ByteBuffer header = storage.checked(address, 26 + 12L * lengths + 3L * addresses, "FRHP");
        checksums = (header.get(9) & BLOCKS_HAVE_CHECKSUMS) != 0;
        long largestManaged = Integer.toUnsignedLong(header.getInt(10));
        long hugeTree = storage.address(header.position(14 + lengths));
        width = header.position(14 + 10 * lengths + 2 * addresses).getChar();
        startingSize = storage.length(header);
        largestDirect = storage.length(header);
        offsetBytes = (header.getChar() + 7) / 8;
        lengthBytes = Math.min((log2(largestDirect) + 7) / 8, log2(largestManaged) / 8 + 1);
        root = storage.address(header.position(header.position() + 2));
        rootRows = header.getChar();
        if (hugeTree != CheckedStorage.NOWHERE) {
            new BTreeV2<HugeFractalHeapObjectUnfilteredRecord>(storage, hugeTree)
                    .getRecords()
                    .forEach(object -> hugeObjects.put(object.getId(), object));
        }
    }

    ByteBuffer object(ByteBuffer id) {
        int first = Byte.toUnsignedInt(id.get());
        return switch (first >> 4) {
            case MANAGED ->
                managed(Utils.readBytesAsUnsignedLong(id, offsetBytes), Utils.readBytesAsUnsignedInt(id, lengthBytes));
            case HUGE -> huge(Utils.readBytesAsUnsignedLong(id, Math.min(id.remaining(), Long.BYTES)));
            case TINY -> id.slice(id.position(), (first & 0x0f) + 1).order(ByteOrder.LITTLE_ENDIAN);
            default -> throw CheckedStorage.damaged("an attribute or a link is of an unknown kind");
        };
    }

    private ByteBuffer managed(long offset, int length) {
        long address = root;
        long size = startingSize;
        long within = offset;
        for (int rows = rootRows; rows > 0; ) {
            int row = log2(within / (width * startingSize)) + 1;
            if (row >= rows) {
                throw CheckedStorage.damaged("an attribute or a link lies outside its heap");
            }
            size = startingSize << Math.max(0, row - 1);
            within -= row == 0 ? 0 : width * size;
            address = entry(address, rows, Math.toIntExact((long) row * width + within / size));
            within %= size;
            rows = size <= largestDirect ? 0 : row - log2(width);
        }
        return block(address, size).slice(Math.toIntExact(within), length).order(ByteOrder.LITTLE_ENDIAN);
    }

    private long entry(long table, int rows, int n) {
        int each = storage.getSizeOfOffsets();
        ByteBuffer entries = tables.computeIfAbsent(
                table, at -> storage.checked(at, prefixBytes() + (long) rows * width * each + Integer.BYTES, "FHIB"));
        return storage.address(entries.position(prefixBytes() + n * each));
    }

    /** A block's checksum follows its prefix, and covers all of it with zeros in that place. */
    private ByteBuffer block(long address, long size) {
        return blocks.computeIfAbsent(address, at -> {
            ByteBuffer block = storage.map(at, size);
            byte[] zeroed = new byte[block.limit()];
            block.get(0, zeroed);
            ByteBuffer.wrap(zeroed).putInt(prefixBytes(), 0);
            if (checksums && block.getInt(prefixBytes()) != ChecksumUtils.checksum(zeroed)) {
                throw CheckedStorage.damaged("a checksum is wrong");
            }
            return block;
        });
    }

    /** A signature, a version, the heap's address and the block's offset. */
    private int prefixBytes() {
        return 5 + storage.getSizeOfOffsets() + offsetBytes;
    }

    private ByteBuffer huge(long key) {
        HugeFractalHeapObjectUnfilteredRecord object = hugeObjects.get(key);
        if (object == null) {
            throw CheckedStorage.damaged("a long attribute is not in its heap");
        }
        return storage.map(object.getAddress(), object.getLength());
    }

    /** Rounded down, and -1 for 0. */
    private static int log2(long number) {
        return Long.SIZE - 1 - Long.numberOfLeadingZeros(number);
    }
}
