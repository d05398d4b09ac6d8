package io.tilefuse.engine.reuse;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;

/**
 * The pieces of a database's computations, both finished and under way. Thread-safe.
 *
 * <p>Eviction is GreedyDual-Size. A piece is worth its cost per byte, on top of what the last piece to be evicted was
 * worth when this one was last used. So what cost most per byte stays longest, and nothing unused stays for ever.
 */
public final class ResultCache {
    /** What it takes to find, check and place one piece. The unit of all costs is one addition in a vector loop. */
    public static final double HANDLING = 1 << 18;

    /** Pieces of old versions and of other windows may pile up over one place, up to this many. */
    private static final int MOST_LAYERS = 64;

    private final long budget;
    private final double byteCost;
    private final SpeculationBudget allowance = new SpeculationBudget();
    private final Map<ContentHash, PieceIndex> shelves = new HashMap<>();
    private final Map<CachedPiece, CacheEntry> entries = new HashMap<>();
    private final NavigableSet<CacheEntry> kept = new TreeSet<>(
            Comparator.<CacheEntry>comparingDouble(entry -> entry.worth).thenComparingLong(entry -> entry.lastUse));
    private long ticks;
    private double floor;
    private long bytes;
    private long reusedPoints;
    private long awaitedPoints;
    private long computedPoints;
    private long evictions;

    /** The pieces near a lattice at some moment. */
    record Sighting(ContentHash name, StridedBox lattice, List<CachedPiece> pieces, long moment) {}

    /** @param byteCost what reading a byte of a source costs */
    public ResultCache(long budget, double byteCost) {
        this.budget = budget;
        this.byteCost = byteCost;
    }

    public double byteCost() {
        return byteCost;
    }

    /** A larger result would push out its own beginning before it ends, and everything else too. */
    boolean hasRoomFor(double resultBytes) {
        return resultBytes <= (double) budget / 2;
    }

    synchronized boolean ventures(double resultBytes) {
        return allowance.spend(resultBytes);
    }

    synchronized Sighting look(ContentHash name, StridedBox lattice) {
        return new Sighting(
                name,
                lattice,
                near(name, lattice).stream().map(entry -> entry.piece).toList(),
                ticks);
    }

    /** Announces work on some pieces, unless somebody has announced any in that place since it was seen. */
    synchronized boolean claim(Sighting seen, List<CachedPiece> pieces) {
        List<CacheEntry> near = near(seen.name(), seen.lattice());
        if (near.stream().anyMatch(entry -> entry.serial > seen.moment())) {
            return false;
        }
        near.stream()
                .filter(entry -> entry.bytes > 0
                        && pieces.stream().anyMatch(piece -> piece.lattice().isNear(entry.piece.lattice())))
                .sorted(Comparator.comparingLong(entry -> -entry.lastUse))
                .skip(MOST_LAYERS)
                .forEach(this::evict);
        for (CachedPiece piece : pieces) {
            CacheEntry entry = new CacheEntry(piece, ++ticks);
            entries.put(piece, entry);
            shelves.computeIfAbsent(piece.name(), first -> new PieceIndex()).add(entry);
        }
        return true;
    }

    /** Ends a claim. The piece stays if it is to be kept, for as long as it is worth its room. */
    synchronized void release(CachedPiece piece, boolean keep) {
        CacheEntry entry = Objects.requireNonNull(entries.get(piece));
        if (!keep) {
            remove(entry);
            return;
        }
        entry.bytes = piece.bytes();
        bytes += entry.bytes;
        rate(entry);
        while (bytes > budget) {
            floor = kept.first().worth;
            evict(kept.first());
        }
    }

    synchronized void reused(CachedPiece piece, long points, boolean awaited) {
        reusedPoints += points;
        awaitedPoints += awaited ? points : 0;
        CacheEntry entry = entries.get(piece);
        if (entry != null && entry.bytes > 0) {
            kept.remove(entry);
            rate(entry);
        }
    }

    synchronized void computed(long points) {
        computedPoints += points;
    }

    public synchronized ReuseFigures figures() {
        return new ReuseFigures(bytes, budget, kept.size(), evictions, reusedPoints, awaitedPoints, computedPoints);
    }

    private List<CacheEntry> near(ContentHash name, StridedBox lattice) {
        PieceIndex shelf = shelves.get(name);
        return shelf == null ? List.of() : shelf.near(lattice);
    }

    private void rate(CacheEntry entry) {
        entry.worth = floor + entry.piece.cost() / (double) entry.bytes;
        entry.lastUse = ++ticks;
        kept.add(entry);
    }

    private void evict(CacheEntry entry) {
        kept.remove(entry);
        bytes -= entry.bytes;
        evictions++;
        remove(entry);
    }

    private void remove(CacheEntry entry) {
        entries.remove(entry.piece);
        shelves.computeIfPresent(entry.piece.name(), (name, shelf) -> {
            shelf.remove(entry);
            return shelf.isEmpty() ? null : shelf;
        });
    }
}
