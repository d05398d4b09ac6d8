package io.tilefuse.engine.explain;

import io.tilefuse.api.Engine;
import io.tilefuse.jit.Kernels;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What one stage, or a whole query, did. A tile, or a chunk of a file, counts once, however many tasks use it. */
final class StageFigures {
    private record TileKey(String identity, Domain array, Domain box) {}

    private final Set<Engine> engines = EnumSet.noneOf(Engine.class);
    private final Set<TileKey> tiles = new HashSet<>();
    private int kernels;
    private int cachedKernels;
    private int cachedTiles;
    private long bytes;
    private long reusedPoints;
    private long awaitedPoints;
    private long missedPoints;
    private long scannedPoints;
    private long compileNanos;
    private long runNanos;

    void kernel(Kernels.Lookup lookup) {
        kernels++;
        cachedKernels += lookup.cached() ? 1 : 0;
        compileNanos += lookup.compileNanos();
    }

    void ran(Optional<Engine> engine, long nanos) {
        engine.ifPresent(engines::add);
        runNanos += nanos;
    }

    void read(ArraySource array, TileRef tile, boolean cached) {
        for (Domain box : tile.decodedBoxes()) {
            if (tiles.add(new TileKey(array.identity(), array.domain(), box))) {
                cachedTiles += cached ? 1 : 0;
                bytes += box.cells() * array.cellType().bytes();
            }
        }
    }

    void reused(long points, boolean awaited) {
        reusedPoints += points;
        awaitedPoints += awaited ? points : 0;
    }

    void scanned(long points) {
        scannedPoints += points;
    }

    void missed(long points) {
        missedPoints += points;
    }

    double runMilliseconds() {
        return (double) runNanos / 1e6;
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        if (!engines.isEmpty()) {
            lines.add("engine: " + engines.stream().map(Engine::toString).collect(Collectors.joining(", ")));
        }
        if (kernels > 0) {
            lines.add("kernels: %d (cache hits: %d)".formatted(kernels, cachedKernels));
            lines.add("compile time: " + milliseconds(compileNanos));
        }
        if (reusedPoints + missedPoints > 0) {
            lines.add("points reused: %d (waited for: %d, computed: %d)"
                    .formatted(reusedPoints, awaitedPoints, missedPoints));
        }
        if (scannedPoints > 0) {
            lines.add("cells scanned: " + scannedPoints);
        }
        lines.add("tiles read: %d (cache hits: %d)".formatted(tiles.size(), cachedTiles));
        lines.add("bytes read: " + bytes);
        lines.add("run time: " + milliseconds(runNanos) + " over all threads");
        return lines;
    }

    static String milliseconds(long nanos) {
        return String.format(Locale.ROOT, "%.2f ms", (double) nanos / 1e6);
    }
}
