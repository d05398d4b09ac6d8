package io.tilefuse.formats.hdf5;

import io.jhdf.btree.BTreeV2;
import io.jhdf.btree.record.BTreeDatasetChunkRecord;
import io.jhdf.dataset.chunked.Chunk;
import io.jhdf.dataset.chunked.DatasetInfo;
import io.jhdf.dataset.chunked.indexing.SingleChunkIndex;
import io.jhdf.object.message.DataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessageV4;
import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.formats.compression.ScratchArrays;
import io.tilefuse.formats.compression.Zlib;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The chunks of a dataset. Their index is read when the first of them is. */
final class ChunkedBlocks implements DatasetBlocks {
    /** A flag of the layout's version 4. */
    private static final int PLAIN_EDGES = 1;

    private final CheckedStorage storage;
    private final DataLayoutMessage layout;
    private final Extent extent;
    private final FilterPipeline pipeline;
    private final boolean plainEdges;
    private final int[] chunkExtents;
    private final int size;
    private final Domain unit;
    private @Nullable Function<long[], Optional<StoredChunk>> index;

    ChunkedBlocks(CheckedStorage storage, Header dataset, DataLayoutMessage layout, Extent extent, int size) {
        this.storage = storage;
        this.layout = layout;
        this.extent = extent;
        this.size = size;
        this.pipeline = new FilterPipeline(dataset);
        if (layout instanceof ChunkedDataLayoutMessageV4 recent) {
            int[] withSize = recent.getChunkDimensions();
            this.chunkExtents = Arrays.copyOf(withSize, withSize.length - 1);
            this.plainEdges = (dataset.get(MessageType.LAYOUT).get(2) & PLAIN_EDGES) != 0;
        } else {
            this.chunkExtents = ((ChunkedDataLayoutMessage) layout).getChunkDimensions();
            this.plainEdges = false;
        }
        if (chunkExtents.length != extent.rank()) {
            throw CheckedStorage.damaged("a dataset and its chunks differ in their number of axes");
        }
        this.unit = Domain.ofExtents(extents());
        if (unit.cells() > ChunkedArray.MOST_CHUNK_BYTES / size) {
            throw ChunkedArray.tooLarge(extents());
        }
    }

    @Override
    public long[] extents() {
        return Arrays.stream(chunkExtents).asLongStream().toArray();
    }

    @Override
    public <T> Optional<T> read(long[] position, Domain box, Function<Block, T> reader) {
        return index().apply(position).map(chunk -> {
            if (chunk.bytes() > 2L * chunkBytes() + 4096) {
                throw CheckedStorage.damaged("a chunk is stored in far more bytes than it has");
            }
            int skipped = plainEdges && box.cells() < unit.cells() ? -1 : chunk.skippedFilters();
            storage.expect(chunk.address(), chunk.bytes());
            Function<byte[], T> blockReader = bytes -> reader.apply(new Block(
                    ByteBuffer.wrap(bytes, 0, chunkBytes()),
                    unit.movedTo(box.origin()),
                    pipeline.leavesShuffled(skipped, size)));
            if (pipeline.onlyInflates(skipped, size) && chunkBytes() / Zlib.MOST_EXPANSION <= chunk.bytes()) {
                return inflated(chunk, blockReader);
            }
            byte[] stored = storage.data(chunk.address(), (int) chunk.bytes()).array();
            return blockReader.apply(pipeline.decode(stored, skipped, chunkBytes(), size));
        });
    }

    /** Nearly all compressed netCDF takes this way, which leaves no garbage. */
    private <T> T inflated(StoredChunk chunk, Function<byte[], T> reader) {
        int length = (int) chunk.bytes();
        storage.requireInside(chunk.address(), length);
        return ScratchArrays.lend(
                length,
                coded -> ScratchArrays.lend(chunkBytes(), plain -> {
                    storage.read(chunk.address(), ByteBuffer.wrap(coded, 0, length));
                    FilterPipeline.requireWhole(Zlib.inflate(coded, length, plain, chunkBytes()), chunkBytes());
                    return reader.apply(plain);
                }));
    }

    private int chunkBytes() {
        return (int) unit.cells() * size;
    }

    private synchronized Function<long[], Optional<StoredChunk>> index() {
        if (index == null) {
            index = readIndex();
        }
        return index;
    }

    private Function<long[], Optional<StoredChunk>> readIndex() {
        long address = layout instanceof ChunkedDataLayoutMessageV4 recent
                ? recent.getAddress()
                : ((ChunkedDataLayoutMessage) layout).getBTreeAddress();
        if (address == CheckedStorage.NOWHERE) {
            return position -> Optional.empty();
        }
        if (!(layout instanceof ChunkedDataLayoutMessageV4 recent)) {
            ChunkTree tree = new ChunkTree(storage, address, extent.rank(), this::positionOf);
            return position -> {
                long[] offset = new long[position.length];
                Arrays.setAll(offset, axis -> position[axis] * chunkExtents[axis]);
                return tree.find(offset);
            };
        }
        DatasetInfo info = new DatasetInfo(chunkBytes(), extent.current(), chunkExtents);
        return switch (recent.getIndexingType()) {
            case ChunkedDataLayoutMessageV4.SINGLE_CHUNK_INDEX ->
                byPosition(new SingleChunkIndex(recent, info).getAllChunks());
            case ChunkedDataLayoutMessageV4.IMPLICIT_INDEX ->
                position -> Optional.of(new StoredChunk(address + number(position) * chunkBytes(), chunkBytes(), 0));
            case ChunkedDataLayoutMessageV4.FIXED_ARRAY_INDEX ->
                byNumber(ChunkList.fixed(storage, address, chunkBytes()));
            case ChunkedDataLayoutMessageV4.EXTENSIBLE_ARRAY_INDEX ->
                byNumber(ChunkList.extensible(storage, address, chunkBytes()));
            case ChunkedDataLayoutMessageV4.B_TREE_V2_INDEX ->
                byPosition(new BTreeV2<BTreeDatasetChunkRecord>(storage, address, info)
                        .getRecords().stream()
                                .map(BTreeDatasetChunkRecord::getChunk)
                                .toList());
            default -> throw CheckedStorage.unsupported("the chunk index " + recent.getIndexingType());
        };
    }

    private Function<long[], Optional<StoredChunk>> byNumber(Map<Long, StoredChunk> chunks) {
        return position -> Optional.ofNullable(chunks.get(number(position)));
    }

    /** Chunks are numbered as if the dataset had its greatest extents, and an unlimited axis were the first. */
    private long number(long[] position) {
        long number = 0;
        for (int axis = 0; axis < position.length; axis++) {
            number += extent.isUnlimited(axis) ? position[axis] : 0;
        }
        for (int axis = 0; axis < position.length; axis++) {
            if (!extent.isUnlimited(axis)) {
                number = number * ((extent.greatest()[axis] - 1) / chunkExtents[axis] + 1) + position[axis];
            }
        }
        return number;
    }

    private Function<long[], Optional<StoredChunk>> byPosition(Collection<Chunk> listed) {
        Domain domain = Domain.ofExtents(extent.current());
        Domain positions = new Grid(unit).steps(domain);
        Map<Long, StoredChunk> chunks = new HashMap<>();
        for (Chunk chunk : listed) {
            long[] position = positionOf(chunk.getChunkOffset());
            int skipped =
                    (int) Arrays.stream(chunk.getFilterMask().toLongArray()).sum();
            StoredChunk stored = new StoredChunk(chunk.getAddress(), chunk.getSize(), skipped);
            if (chunks.put(positions.offsetOf(position), stored) != null) {
                throw CheckedStorage.damaged("two chunks lie in one place");
            }
        }
        return position -> Optional.ofNullable(chunks.get(positions.offsetOf(position)));
    }

    /** The position of the chunk that starts at this cell. */
    private long[] positionOf(long[] offset) {
        long[] position = new long[offset.length];
        for (int axis = 0; axis < offset.length; axis++) {
            if (offset[axis] % chunkExtents[axis] != 0 || offset[axis] < 0 || offset[axis] >= extent.current()[axis]) {
                throw CheckedStorage.damaged("a chunk lies where none can");
            }
            position[axis] = offset[axis] / chunkExtents[axis];
        }
        return position;
    }
}
