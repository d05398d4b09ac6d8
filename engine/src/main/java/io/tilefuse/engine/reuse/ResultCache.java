package io.tilefuse.engine.reuse;

import io.tilefuse.engine.ReuseFigures;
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
    private final Allowance allowance = new Allowance();
    private final Map<Fingerprint, Shelf> shelves = new HashMap<>();
    private final Map<Piece, Entry> entries = new HashMap<>();
    private final NavigableSet<Entry> kept = new TreeSet<>(
            Comparator.<Entry>comparingDouble(entry -> entry.worth).thenComparingLong(entry -> entry.lastUse));
    private long ticks;
    private double floor;
    private long bytes;
    private long reusedPoints;
    private long awaitedPoints;
    private long computedPoints;
    private long evictions;

    /** The pieces near a lattice at some moment. */
    record Sighting(Fingerprint name, Lattice lattice, List<Piece> pieces, long moment) {}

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

    synchronized Sighting look(Fingerprint name, Lattice lattice) {
        return new Sighting(
                name,
                lattice,
                near(name, lattice).stream().map(entry -> entry.piece).toList(),
                ticks);
    }

    /** Announces work on some pieces, unless somebody has announced any in that place since it was seen. */
    synchronized boolean claim(Sighting seen, List<Piece> pieces) {
        List<Entry> near = near(seen.name(), seen.lattice());
        if (near.stream().anyMatch(entry -> entry.serial > seen.moment())) {
            return false;
        }
        near.stream()
                .filter(entry -> entry.bytes > 0
                        && pieces.stream().anyMatch(piece -> piece.lattice().isNear(entry.piece.lattice())))
                .sorted(Comparator.comparingLong(entry -> -entry.lastUse))
                .skip(MOST_LAYERS)
                .forEach(this::evict);
        for (Piece piece : pieces) {
            Entry entry = new Entry(piece, ++ticks);
            entries.put(piece, entry);
            shelves.computeIfAbsent(piece.name(), first -> new Shelf()).add(entry);
        }
        return true;
    }

    /** Ends a claim. The piece stays if it is to be kept, for as long as it is worth its room. */
    synchronized void release(Piece piece, boolean keep) {
        Entry entry = Objects.requireNonNull(entries.get(piece));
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

    synchronized void reused(Piece piece, long points, boolean awaited) {
        reusedPoints += points;
        awaitedPoints += awaited ? points : 0;
        Entry entry = entries.get(piece);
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

    private List<Entry> near(Fingerprint name, Lattice lattice) {
        Shelf shelf = shelves.get(name);
        return shelf == null ? List.of() : shelf.near(lattice);
    }

    private void rate(Entry entry) {
        entry.worth = floor + entry.piece.cost() / (double) entry.bytes;
        entry.lastUse = ++ticks;
        kept.add(entry);
    }

    private void evict(Entry entry) {
        kept.remove(entry);
        bytes -= entry.bytes;
        evictions++;
        remove(entry);
    }

    private void remove(Entry entry) {
        entries.remove(entry.piece);
        shelves.computeIfPresent(entry.piece.name(), (name, shelf) -> {
            shelf.remove(entry);
            return shelf.isEmpty() ? null : shelf;
        });
    }
}
