package io.tilefuse.formats.zarr;

import io.tilefuse.formats.files.KeyStore;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The way from an array's keys to the items of each chunk.
 *
 * @param order the axis {@code i} of a chunk's items is the array's axis {@code order.get(i)}
 * @param bigEndian whether the items are, if their type does not tell
 */
record CodecPipeline(Chunks chunks, ZarrCodec codec, List<Integer> order, boolean bigEndian) {
    /** What is made of a chunk's items, which take at most so many bytes, unless the chunk is absent. */
    <T> Optional<T> read(long[] index, int mostBytes, Function<byte[], T> reader) {
        return chunks.read(
                index,
                KeyStore.WHOLE,
                coded -> reader.apply(codec.decode(KeyStore.whole(coded, ZarrCodec.mostCoded(mostBytes)), mostBytes)));
    }
}
