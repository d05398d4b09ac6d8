package io.tilefuse.formats.zarr;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.cells.RecentValues;
import io.tilefuse.formats.compression.Unpacking;
import io.tilefuse.formats.files.KeyStore;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.model.space.Domain;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Chunks that lie within larger ones. A shard's index has the position and the length of each, or two -1s. */
final class Shards implements Chunks {
    private static final int ENTRY_BYTES = 2 * Long.BYTES;
    private static final int MOST_CHUNKS = 1 << 20;

    private final Chunks shards;
    private final List<Integer> order;
    private final long[] extents;

    /** How many chunks a shard has along each axis. */
    private final long[] counts;

    private final int entryBytes;
    private final int indexBytes;
    private final boolean indexFirst;
    private final ByteOrder byteOrder;
    private final ZarrCodec indexCodec;
    private final RecentValues<Domain, byte[]> indexes = new RecentValues<>(bytes -> bytes.length);

    /** The axis {@code i} of a shard, and so of the settings, is the array's axis {@code order.get(i)}. */
    Shards(Chunks shards, List<Integer> order, JsonPlace settings) {
        this.shards = shards;
        this.order = order;
        this.extents = new long[order.size()];
        this.counts = new long[order.size()];
        long[] stated = settings.get("chunk_shape").extents(order.size());
        for (int n = 0; n < stated.length; n++) {
            int axis = order.get(n);
            extents[axis] = stated[n];
            counts[axis] = shards.extents()[axis] / stated[n];
            if (shards.extents()[axis] % stated[n] != 0) {
                throw settings.get("chunk_shape").invalid("a shape that divides a shard");
            }
        }
        long chunks = Domain.ofExtents(counts).cells();
        if (chunks > MOST_CHUNKS) {
            throw ErrorCode.LIMIT_EXCEEDED.error("a shard may hold %d chunks, not %d", MOST_CHUNKS, chunks);
        }
        List<JsonPlace> codecs = settings.get("index_codecs").items();
        if (codecs.isEmpty()
                || !codecs.get(0).name().equals("bytes")
                || !codecs.stream().skip(1).allMatch(codec -> codec.name().equals("crc32c"))) {
            throw settings.get("index_codecs").unsupported();
        }
        this.entryBytes = (int) chunks * ENTRY_BYTES;
        this.indexBytes = entryBytes + Integer.BYTES * (codecs.size() - 1);
        this.indexFirst = settings.get("index_location").choice("end", "start").equals("start");
        this.byteOrder = Version3Reader.isBigEndian(codecs.get(0)) ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        this.indexCodec = ZarrCodec.undoing(
                codecs.stream().skip(1).map(Version3Reader::codec).toList());
    }

    @Override
    public long[] extents() {
        return extents;
    }

    @Override
    public <T> Optional<T> read(long[] index, int firstBytes, Function<Bytes, T> reader) {
        long[] shard = new long[index.length];
        Arrays.setAll(shard, axis -> index[axis] / counts[axis]);
        long number = 0;
        for (int axis : order) {
            number = number * counts[axis] + index[axis] % counts[axis];
        }
        int entry = (int) number * ENTRY_BYTES;
        return shards.read(
                        shard,
                        indexFirst ? indexBytes : -indexBytes,
                        bytes -> chunk(bytes, Domain.of(shard, shard), entry).map(reader))
                .flatMap(found -> found);
    }

    private Optional<Bytes> chunk(Bytes shard, Domain place, int entry) {
        ByteBuffer index =
                ByteBuffer.wrap(indexes.get(place, () -> indexOf(shard))).order(byteOrder);
        long position = index.getLong(entry);
        long length = index.getLong(entry + Long.BYTES);
        if (position == -1 && length == -1) {
            return Optional.empty();
        }
        if (position < 0 || length < 0 || length > shard.size() - position) {
            throw Unpacking.damaged("its index points outside it");
        }
        shard.expect(position, length);
        return Optional.of(shard.slice(position, length));
    }

    private byte[] indexOf(Bytes shard) {
        if (shard.size() < indexBytes) {
            throw Unpacking.damaged("it is shorter than its index");
        }
        return indexCodec.decode(
                KeyStore.whole(shard.slice(indexFirst ? 0 : shard.size() - indexBytes, indexBytes), indexBytes),
                entryBytes);
    }
}
