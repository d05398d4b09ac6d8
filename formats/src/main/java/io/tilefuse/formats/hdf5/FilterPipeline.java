package io.tilefuse.formats.hdf5;

import io.jhdf.filter.FilterManager;
import io.jhdf.object.message.FilterPipelineMessage;
import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import io.tilefuse.formats.compression.Blosc;
import io.tilefuse.formats.compression.Shuffles;
import io.tilefuse.formats.compression.Unpacking;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** The filters that a dataset's chunks went through, run backward. None may give more bytes than a chunk can have. */
final class FilterPipeline {
    private static final int DEFLATE = 1;
    private static final int SHUFFLE = 2;
    private static final int FLETCHER32 = 3;
    private static final int SZIP = 4;
    private static final int NBIT = 5;
    private static final int SCALE_OFFSET = 6;
    private static final int LZF = 32000;
    private static final int BLOSC = 32001;
    private static final int LZ4 = 32004;
    private static final int BITSHUFFLE = 32008;
    private static final int ZSTD = 32015;

    private static final Set<Integer> KNOWN =
            Set.of(DEFLATE, SHUFFLE, FLETCHER32, SZIP, SCALE_OFFSET, LZF, BLOSC, LZ4, BITSHUFFLE, ZSTD);

    private final List<FilterInfo> filters;

    FilterPipeline(Header dataset) {
        this.filters = dataset.find(MessageType.FILTERS)
                .map(message -> new FilterPipelineMessage(message, new BitSet()).getFilters())
                .orElse(List.of());
        for (FilterInfo filter : filters) {
            if (!KNOWN.contains(filter.getId())) {
                String name = filter.getId() == NBIT ? "nbit" : filter.getName();
                throw CheckedStorage.unsupported("the filter %d (%.40s)".formatted(filter.getId(), name))
                        .advise("Rewrite the file with another compression, as by h5repack -f GZIP=1.");
            }
        }
    }

    /** Whether the first filter shuffled the bytes of elements of this size, which {@link #decode} then leaves so. */
    boolean leavesShuffled(int skipped, int size) {
        return !filters.isEmpty()
                && (skipped & 1) == 0
                && filters.get(0).getId() == SHUFFLE
                && filters.get(0).getData()[0] == size;
    }

    /** @param skipped a bit for each filter that the writer left out for this chunk */
    byte[] decode(byte[] stored, int skipped, int chunkBytes, int size) {
        byte[] bytes = stored;
        int last = leavesShuffled(skipped, size) ? 1 : 0;
        for (int n = filters.size() - 1; n >= last; n--) {
            if ((skipped >> n & 1) == 0) {
                bytes = undo(filters.get(n), bytes, mostBytesInto(n, skipped, chunkBytes));
            }
        }
        requireWhole(bytes.length, chunkBytes);
        return bytes;
    }

    /** Whether that is all that {@link #decode} would do. */
    boolean onlyInflates(int skipped, int size) {
        return skipped == 0
                && filters.size() == (leavesShuffled(skipped, size) ? 2 : 1)
                && filters.get(filters.size() - 1).getId() == DEFLATE;
    }

    static void requireWhole(int bytes, int chunkBytes) {
        if (bytes != chunkBytes) {
            throw CheckedStorage.damaged("a chunk has %d bytes in place of %d".formatted(bytes, chunkBytes));
        }
    }

    /** Exact unless the chunk was compressed twice. */
    private int mostBytesInto(int filter, int skipped, int chunkBytes) {
        long most = chunkBytes;
        for (int n = 0; n < filter; n++) {
            int id = filters.get(n).getId();
            if ((skipped >> n & 1) == 0 && id != SHUFFLE) {
                most += id == FLETCHER32 ? Integer.BYTES : chunkBytes / 64 + 1024;
            }
        }
        return Math.toIntExact(most);
    }

    private static byte[] undo(FilterInfo filter, byte[] bytes, int most) {
        return switch (filter.getId()) {
            case DEFLATE -> Unpacking.zlib(bytes, most);
            case SHUFFLE -> Shuffles.ofBytes(bytes, filter.getData()[0]);
            case FLETCHER32 -> withoutChecksum(bytes);
            case SZIP -> Szip.decode(bytes, filter.getData(), most);
            case SCALE_OFFSET -> ScaleOffset.decode(bytes, filter.getData(), most);
            case BLOSC -> Blosc.decode(bytes, most);
            case ZSTD -> Unpacking.zstd(bytes, most);
            case BITSHUFFLE -> Bitshuffle.decode(bytes, filter.getData(), most);
            default -> {
                long claimed = filter.getId() == LZF
                        ? filter.getData()[2]
                        : ByteBuffer.wrap(bytes).getLong();
                if (claimed > most) {
                    throw CheckedStorage.damaged("a chunk claims more bytes than it can have");
                }
                yield FilterManager.getPipeline(List.of(filter)).decode(bytes);
            }
        };
    }

    private static byte[] withoutChecksum(byte[] bytes) {
        int length = bytes.length - Integer.BYTES;
        long low = 0;
        long high = 0;
        for (int at = 0; at < length; at += 2) {
            low += (bytes[at] & 0xff) << 8 | (at + 1 < length ? bytes[at + 1] & 0xff : 0);
            high += low;
            if ((at & 0xfffff) == 0) {
                low %= 0xffff;
                high %= 0xffff;
            }
        }
        ByteBuffer sums = ByteBuffer.wrap(bytes, length, Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        if ((low - sums.getChar()) % 0xffff != 0 || (high - sums.getChar()) % 0xffff != 0) {
            throw CheckedStorage.damaged("a chunk's checksum is wrong");
        }
        return Arrays.copyOf(bytes, length);
    }
}
