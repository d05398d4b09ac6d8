package io.tilefuse.formats.zarr;

import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.files.KeyStore;
import io.tilefuse.formats.io.Bytes;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Where an array's chunks lie, still coded. */
interface Chunks {
    long[] extents();

    /** What is made of a chunk, unless it is absent. The rest is as for {@link KeyStore#read}. */
    <T> Optional<T> read(long[] index, int firstBytes, Function<Bytes, T> reader);

    /** Chunks that each have a key of their own. An error in one names its key. */
    static Chunks keyed(KeyStore store, long[] extents, Function<long[], String> keys) {
        return new Chunks() {
            @Override
            public long[] extents() {
                return extents;
            }

            @Override
            public <T> Optional<T> read(long[] index, int firstBytes, Function<Bytes, T> reader) {
                String key = keys.apply(index);
                try {
                    return store.read(key, firstBytes, reader);
                } catch (RasqlException e) {
                    throw e.about("chunk " + key);
                }
            }
        };
    }

    /** The key of version 2, in which an array with no axes has the one chunk 0. */
    static String key(long[] index, String separator) {
        return index.length == 0
                ? "0"
                : Arrays.stream(index).mapToObj(Long::toString).collect(Collectors.joining(separator));
    }
}
