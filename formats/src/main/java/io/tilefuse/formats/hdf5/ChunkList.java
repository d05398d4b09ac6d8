package io.tilefuse.formats.hdf5;

import io.jhdf.Utils;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/**
 * Reads the two indexes that list chunks by number (appendix C of the HDF5 file format).
 *
 * <p>A fixed array is one data block. An extensible array has a few entries in its index block, and the rest in data
 * blocks, which come in levels: from level to level, the size of the blocks and their number double in turn. The index
 * block points at the data blocks of the first levels, and at a secondary block for each of the others. A large data
 * block of either array is cut into pages, and a bitmap says which of them were written. Any block may be absent.
 */
final class ChunkList {
    /** A signature, a version and a kind. */
    private static final int PREFIX = 6;

    private static final int CHECKSUM = 4;

    private final CheckedStorage storage;
    private final int chunkBytes;
    private final boolean filtered;
    private final int entryBytes;
    private final int pageLength;

    /** Up to the first entry, address or bitmap of a block. */
    private int blockPrefix;

    private final Map<Long, StoredChunk> chunks = new HashMap<>();

    private ChunkList(CheckedStorage storage, ByteBuffer header, int pageBits, int chunkBytes) {
        this.storage = storage;
        this.chunkBytes = chunkBytes;
        this.filtered = header.get(5) == 1;
        this.entryBytes = header.get(6);
        this.pageLength = 1 << pageBits;
        this.blockPrefix = PREFIX + storage.getSizeOfOffsets();
    }

    static Map<Long, StoredChunk> fixed(CheckedStorage storage, long address, int chunkBytes) {
        int fields = 2 + storage.getSizeOfLengths() + storage.getSizeOfOffsets();
        ByteBuffer header = storage.checked(address, PREFIX + fields + CHECKSUM, "FAHD");
        ChunkList list = new ChunkList(storage, header, header.get(7), chunkBytes);
        long count = storage.length(header.position(8));
        long block = storage.address(header);
        if (block == CheckedStorage.NOWHERE) {
            return Map.of();
        }
        if (count <= list.pageLength) {
            list.addEntries(list.block(block, count * list.entryBytes, "FADB"), 0, count);
        } else {
            long bitmapBytes = (list.pages(count) + 7) / 8;
            ByteBuffer bitmap = list.block(block, bitmapBytes, "FADB").slice();
            list.addPages(block + list.blockPrefix + bitmapBytes + CHECKSUM, 0, count, bitmap, 0);
        }
        return list.chunks;
    }

    static Map<Long, StoredChunk> extensible(CheckedStorage storage, long address, int chunkBytes) {
        int statistics = 6 * storage.getSizeOfLengths();
        int addressBytes = storage.getSizeOfOffsets();
        ByteBuffer header = storage.checked(address, PREFIX + 6 + statistics + addressBytes + CHECKSUM, "EAHD");
        int numberBits = header.get(7);
        int direct = Byte.toUnsignedInt(header.get(8));
        int leastEntries = Byte.toUnsignedInt(header.get(9));
        int leastBlocks = Byte.toUnsignedInt(header.get(10));
        ChunkList list = new ChunkList(storage, header, header.get(11), chunkBytes);
        long indexAddress = storage.address(header.position(PREFIX + 6 + statistics));
        if (indexAddress == CheckedStorage.NOWHERE) {
            return Map.of();
        }
        int levels = 1 + numberBits - Integer.numberOfTrailingZeros(leastEntries);
        int nearLevels = 2 * Integer.numberOfTrailingZeros(leastBlocks);
        long addresses = 2L * (leastBlocks - 1) + levels - nearLevels;
        ByteBuffer index = list.block(indexAddress, (long) direct * list.entryBytes + addresses * addressBytes, "EAIB");
        list.addEntries(index, 0, direct);
        list.blockPrefix += (numberBits + 7) / 8; // The other blocks also have the number of their first entry.
        long first = direct;
        for (int level = 0; level < levels; level++) {
            long blocks = 1L << (level / 2);
            long entries = (long) leastEntries << ((level + 1) / 2);
            if (level < nearLevels) {
                list.addBlocks(index, ByteBuffer.allocate(0), first, blocks, entries);
            } else {
                list.addSecondary(storage.address(index), first, blocks, entries);
            }
            first += blocks * entries;
        }
        return list.chunks;
    }

    private void addSecondary(long address, long first, long blocks, long entries) {
        if (address != CheckedStorage.NOWHERE) {
            int bitmapBytes = entries > pageLength ? Math.toIntExact(blocks * ((pages(entries) + 7) / 8)) : 0;
            ByteBuffer block = block(address, bitmapBytes + blocks * storage.getSizeOfOffsets(), "EASB");
            addBlocks(block, Utils.createSubBuffer(block, bitmapBytes), first, blocks, entries);
        }
    }

    private void addBlocks(ByteBuffer addresses, ByteBuffer bitmap, long first, long blocks, long entries) {
        ByteBuffer ahead = addresses.duplicate().order(addresses.order());
        for (long n = 0; n < blocks && entries <= pageLength; n++) {
            storage.expect(storage.address(ahead), blockPrefix + entries * entryBytes + CHECKSUM);
        }
        for (long n = 0; n < blocks; n++) {
            long address = storage.address(addresses);
            if (address != CheckedStorage.NOWHERE && entries > pageLength) {
                addPages(address + blockPrefix + CHECKSUM, first + n * entries, entries, bitmap, n * pages(entries));
            } else if (address != CheckedStorage.NOWHERE) {
                addEntries(block(address, entries * entryBytes, "EADB"), first + n * entries, entries);
            }
        }
    }

    private void addPages(long address, long first, long count, ByteBuffer bitmap, long firstBit) {
        long pageBytes = (long) pageLength * entryBytes + CHECKSUM;
        for (long page = 0, bit = firstBit; page < pages(count); page++, bit++) {
            if ((bitmap.get((int) (bit / 8)) & (0x80 >> (bit % 8))) != 0) {
                long entries = Math.min(pageLength, count - page * pageLength);
                ByteBuffer block = storage.checked(address + page * pageBytes, entries * entryBytes + CHECKSUM, "");
                addEntries(block, first + page * pageLength, entries);
            }
        }
    }

    private void addEntries(ByteBuffer entries, long first, long count) {
        int sizeBytes = entryBytes - storage.getSizeOfOffsets() - Integer.BYTES;
        for (long n = 0; n < count; n++) {
            long address = storage.address(entries);
            StoredChunk chunk = filtered
                    ? new StoredChunk(address, Utils.readBytesAsUnsignedLong(entries, sizeBytes), entries.getInt())
                    : new StoredChunk(address, chunkBytes, 0);
            if (address != CheckedStorage.NOWHERE) {
                chunks.put(first + n, chunk);
            }
        }
    }

    private ByteBuffer block(long address, long contentBytes, String signature) {
        return storage.checked(address, blockPrefix + contentBytes + CHECKSUM, signature)
                .position(blockPrefix);
    }

    private long pages(long entries) {
        return (entries + pageLength - 1) / pageLength;
    }
}
