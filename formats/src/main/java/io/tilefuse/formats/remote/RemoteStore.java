package io.tilefuse.formats.remote;

import io.tilefuse.formats.files.FileStamp;
import io.tilefuse.formats.files.KeyStore;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.io.FileBytes;
import io.tilefuse.formats.remote.RemoteBytes.Opening;
import io.tilefuse.remote.Resource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * A remote folder with a file for each key. Its chunks are too many to ask for their versions, so its stamp proves
 * nothing, and what keeps old and new apart is that a key written after the store was opened is not read.
 */
final class RemoteStore implements KeyStore {
    private static final int MOST_EXPECTED_KEYS = 256;

    private final Resource root;

    /** The values that are read more than once, or were announced: documents, shards and coordinates. */
    private final Map<String, RemoteBytes> kept = new ConcurrentHashMap<>();

    /** When each array's document was last asked for again, and found as it was. */
    private final Map<String, Long> confirmed = new HashMap<>();

    RemoteStore(Resource root) {
        this.root = root;
    }

    boolean isZarr() {
        return mark().isPresent();
    }

    /** The document at the top. The others that may be there are asked for at the same time. */
    private Optional<RemoteBytes> mark() {
        expect(ZARR_MARKS);
        expect(List.of(".zattrs", ".zmetadata"));
        return ZARR_MARKS.stream()
                .map(key -> keep(key, WHOLE))
                .filter(value -> isThere(value.opening()))
                .findFirst();
    }

    /** Some servers answer any name with a page. */
    private static boolean isThere(Opening opening) {
        return opening.refusal().isEmpty() && !opening.webPage();
    }

    FileStamp stamp() {
        return new FileStamp(mark().map(value -> value.version().text()).orElse(""), false);
    }

    @Override
    public void expect(List<String> keys) {
        keys.stream().limit(MOST_EXPECTED_KEYS).forEach(key -> keep(key, WHOLE).begin());
    }

    private RemoteBytes keep(String key, int firstBytes) {
        return kept.computeIfAbsent(key, first -> value(key, firstBytes));
    }

    private RemoteBytes value(String key, int firstBytes) {
        int most = RemoteBytes.MOST_REQUEST_BYTES;
        return new RemoteBytes(root.child(key), Optional.empty(), Math.max(-most, Math.min(firstBytes, most)));
    }

    @Override
    public <T> Optional<T> read(String key, int firstBytes, Function<Bytes, T> reader) {
        if (firstBytes != WHOLE || kept.containsKey(key) || ZARR_MARKS.contains(nameOf(key))) {
            return read(key, keep(key, firstBytes), reader);
        }
        RemoteBytes value = value(key, WHOLE);
        try {
            return read(key, value, reader);
        } finally {
            value.forget();
        }
    }

    private <T> Optional<T> read(String key, RemoteBytes value, Function<Bytes, T> reader) {
        Opening opening = value.opening();
        // A bucket that may not be listed forbids what it lacks. That must not turn a forbidden chunk into an absent
        // one.
        boolean probe = ZARR_MARKS.contains(nameOf(key));
        if (probe ? !isThere(opening) : opening.refusal().isPresent() && !opening.forbidden()) {
            if (!probe && !nameOf(key).startsWith(".z")) {
                requireArrayUnchanged(key);
            }
            return Optional.empty();
        }
        if (isNewer(value.opened().opening())) {
            throw FileBytes.changed(root, "it changed");
        }
        return Optional.of(reader.apply(value));
    }

    private static String nameOf(String key) {
        return key.substring(key.lastIndexOf('/') + 1);
    }

    /**
     * A chunk may be absent because it was never written, or because its array is being deleted or written anew. The
     * array's document tells which, if it is asked for after the chunk was. Threads that wait together share a request.
     */
    private void requireArrayUnchanged(String chunk) {
        long missed = System.nanoTime();
        for (int end = chunk.length(); end >= 0; ) {
            end = chunk.lastIndexOf('/', end - 1);
            for (String name : List.of("zarr.json", ".zarray")) {
                String key = chunk.substring(0, end + 1) + name;
                RemoteBytes known = kept.get(key);
                if (known != null && isThere(known.opening())) {
                    confirm(key, known, missed);
                    return;
                }
            }
        }
    }

    private synchronized void confirm(String key, RemoteBytes known, long since) {
        if (confirmed.getOrDefault(key, since) - since > 0) {
            return;
        }
        long asked = System.nanoTime();
        RemoteBytes now = value(key, WHOLE);
        try {
            Opening before = known.opening();
            boolean datesAreItsOwn = before.modified() < before.date();
            if (!isThere(now.opening())
                    || isNewer(now.opening())
                    || now.size() != known.size()
                    || (datesAreItsOwn
                            && !now.version().text().equals(known.version().text()))) {
                throw FileBytes.changed(root, "it changed");
            }
        } finally {
            now.forget();
        }
        confirmed.put(key, asked);
    }

    @Override
    public void requireNotForbidden(List<String> keys) {
        for (String key : keys) {
            Opening opening = keep(key, WHOLE).opening();
            if (opening.forbidden()) {
                throw opening.refusal().orElseThrow();
            }
        }
    }

    /** A server that makes its files anew for each request dates them so, and a wrong clock dates them later still. */
    private boolean isNewer(Opening value) {
        return ZARR_MARKS.stream()
                .filter(kept::containsKey)
                .map(key -> keep(key, WHOLE).opening())
                .anyMatch(top -> isThere(top)
                        && top.modified() < top.date()
                        && top.date() < value.modified()
                        && value.modified() <= value.date());
    }

    @Override
    public Optional<List<String>> folders(String prefix) {
        return root.child(prefix)
                .list("")
                .map(entries -> entries.stream()
                        .filter(entry -> entry.version().isEmpty())
                        .map(Resource.Listed::name)
                        .sorted()
                        .toList());
    }
}
