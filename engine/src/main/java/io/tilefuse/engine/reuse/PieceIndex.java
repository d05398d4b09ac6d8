package io.tilefuse.engine.reuse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The pieces of one computation, in order along its first axis. The cache's lock guards it. */
final class PieceIndex {
    private record Position(long least, long serial) {}

    private final NavigableMap<Position, CacheEntry> entries =
            new TreeMap<>(Comparator.comparingLong(Position::least).thenComparingLong(Position::serial));

    /** No piece reaches farther than this from its least coordinate. */
    private long widest;

    void add(CacheEntry entry) {
        Progression axis = firstAxis(entry.piece.lattice());
        widest = Math.max(widest, axis.greatest() - axis.least());
        entries.put(position(entry), entry);
    }

    void remove(CacheEntry entry) {
        entries.remove(position(entry));
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    List<CacheEntry> near(StridedBox wanted) {
        Progression axis = firstAxis(wanted);
        List<CacheEntry> near = new ArrayList<>();
        for (CacheEntry entry : entries.subMap(
                        new Position(axis.least() - widest, 0), new Position(axis.greatest() + 1, 0))
                .values()) {
            if (entry.piece.lattice().isNear(wanted)) {
                near.add(entry);
            }
        }
        return near;
    }

    private static Position position(CacheEntry entry) {
        return new Position(firstAxis(entry.piece.lattice()).least(), entry.serial);
    }

    private static Progression firstAxis(StridedBox lattice) {
        return lattice.dimension() == 0 ? new Progression(0, 1, 1) : lattice.axis(0);
    }
}
