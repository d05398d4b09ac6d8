package io.tilefuse.formats.files;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.formats.cells.RecentValues;
import io.tilefuse.formats.compression.Unpacking;
import io.tilefuse.formats.io.Bytes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** A zip file with an entry for each key. */
public final class ZipStore implements KeyStore {
    private final Bytes zip;
    private final NavigableMap<String, ZipDirectory.Entry> entries;

    /** A shard is read in many parts, and must not be inflated or checked again for each. */
    private final Set<ZipDirectory.Entry> checked = ConcurrentHashMap.newKeySet();

    private final RecentValues<ZipDirectory.Entry, byte[]> inflated = new RecentValues<>(bytes -> bytes.length);

    public ZipStore(Bytes zip) {
        this.zip = zip;
        this.entries = ZipDirectory.read(zip);
    }

    @Override
    public <T> Optional<T> read(String key, int firstBytes, Function<Bytes, T> reader) {
        return Optional.ofNullable(entries.get(key)).map(this::content).map(reader);
    }

    @Override
    public Optional<List<String>> folders(String prefix) {
        List<String> names = new ArrayList<>();
        for (String key = entries.ceilingKey(prefix); key != null && key.startsWith(prefix); ) {
            int slash = key.indexOf('/', prefix.length());
            if (slash >= 0) {
                names.add(key.substring(prefix.length(), slash));
            }
            key = slash < 0 ? entries.higherKey(key) : entries.ceilingKey(key.substring(0, slash) + (char) ('/' + 1));
        }
        return Optional.of(names);
    }

    /** The keys that are neither hidden nor folders, in order, with the sizes of their values. */
    public Map<String, Long> visibleFiles() {
        Map<String, Long> sizes = new LinkedHashMap<>();
        entries.keySet().stream()
                .filter(ZipDirectory::isVisibleFile)
                .forEach(key ->
                        sizes.put(key, Objects.requireNonNull(entries.get(key)).size()));
        return sizes;
    }

    private Bytes content(ZipDirectory.Entry entry) {
        Bytes packed = ZipDirectory.packed(zip, entry);
        Bytes content = entry.deflated() ? Bytes.of(inflated.get(entry, () -> inflate(packed, entry.size()))) : packed;
        if (!checked.contains(entry)) {
            entry.verify(content);
            checked.add(entry);
        }
        return content;
    }

    private static byte[] inflate(Bytes packed, long size) {
        if (size > ChunkedArray.MOST_CHUNK_BYTES) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("it takes more than %d MB once inflated", ChunkedArray.MOST_CHUNK_BYTES >> 20)
                    .advise("Unpack the zip file, and import the folder.");
        }
        Inflater inflater = new Inflater(true);
        try {
            return Unpacking.drain(() -> new InflaterInputStream(packed.open(), inflater, 1 << 16), (int) size);
        } finally {
            inflater.end();
        }
    }
}
