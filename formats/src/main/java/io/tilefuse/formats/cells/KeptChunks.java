package io.tilefuse.formats.cells;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.SideBySide;
import io.tilefuse.model.array.ReadPlan;
import io.tilefuse.model.array.ReadPlan.ReadManner;
import io.tilefuse.model.array.TileSpill;
import io.tilefuse.model.array.TileSpill.SpillAddress;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The decoded chunks of one run. A chunk is <em>owed</em> until as many cells have been taken of it as were forecast.
 * Owed chunks are in memory as far as that goes, and on disk otherwise. The others stay only while there is room. If one
 * of those has to be decoded again, the forecast was wrong, and it is then kept to the end. Thread-safe.
 */
public final class KeptChunks {
    /** What is kept of chunks that are not expected to be read again, for the tasks that are still at their edges. */
    private static final long SPARE_BYTES = 4 << 20;

    private static final int SLOT_BYTES = 512;
    private static final int MOST_REMEMBERED = 1 << 24;

    /**
     * What a run wants of one chunk.
     *
     * @param file equal for the chunks of one file, and for no others
     * @param number of the chunk in its file
     * @param box the part that is worth keeping
     * @param cells how many are going to be taken
     * @param decode gives the cells of the box
     */
    public record ChunkNeed(Object file, long number, Domain box, long cells, Supplier<Tile> decode) {}

    private record ChunkKey(Object file, long number) {}

    /** The monitor of the whole guards its fields. */
    private static final class ChunkSlot {
        private final ChunkKey key;
        private final Domain box;
        private final CompletableFuture<List<Atom>> decoded = new CompletableFuture<>();
        private long owed;
        private int readers;
        private @Nullable Tile cells;
        private @Nullable SpillAddress spilled;

        /** The memory that is set aside for it. */
        private long bytes;

        ChunkSlot(ChunkKey key, Domain box, long owed) {
            this.key = key;
            this.box = box;
            this.owed = owed;
        }
    }

    private final TileSpill spill;
    private final long memory;
    private final boolean keepsAll;
    private final boolean expectsRereads;
    private final Map<ChunkKey, ChunkSlot> slots = new HashMap<>();
    private final Map<Object, BitSet> begun = new HashMap<>();

    /** Those in memory that are not owed, the one that was read last at the end. */
    private final Set<ChunkSlot> spare = new LinkedHashSet<>();

    private long usedBytes;
    private long spareBytes;

    public KeptChunks(ReadPlan plan) {
        spill = plan.spill();
        memory = plan.memory() + SPARE_BYTES;
        keepsAll = plan.has(ReadManner.REPEATED);
        expectsRereads = plan.passes().stream().anyMatch(pass -> pass.manner() != ReadManner.ONCE);
    }

    /**
     * A part of a chunk.
     *
     * @param otherWork is called while another thread decodes the chunk, until it says that there is no more
     */
    public Tile take(ChunkNeed need, Domain part, BooleanSupplier otherWork) {
        ChunkSlot slot;
        boolean mine;
        synchronized (this) {
            ChunkSlot known = slots.get(new ChunkKey(need.file, need.number));
            // A part beyond what was forecast starts the chunk anew.
            slot = known != null && known.box.contains(part) ? known : begin(need);
            mine = slot != known;
            slot.readers++;
            slot.owed -= part.cells();
            spareBytes -= spare.remove(slot) ? slot.bytes : 0;
        }
        try {
            if (mine) {
                return Tiles.crop(fill(slot, need), slot.box, part);
            }
            boolean busy = true;
            while (busy && !slot.decoded.isDone()) {
                busy = otherWork.getAsBoolean();
            }
            return read(slot, SideBySide.await(slot.decoded), part);
        } finally {
            leave(slot);
        }
    }

    /** Decodes a chunk before it is asked for, and says so, unless somebody has begun it. */
    public boolean prepare(ChunkNeed need) {
        ChunkSlot slot;
        synchronized (this) {
            if (wasBegun(need) || slots.containsKey(new ChunkKey(need.file, need.number))) {
                return false;
            }
            slot = begin(need);
            slot.readers++;
        }
        try {
            fill(slot, need);
            return true;
        } finally {
            leave(slot);
        }
    }

    private boolean wasBegun(ChunkNeed need) {
        BitSet numbers = begun.get(need.file);
        return numbers != null && need.number < MOST_REMEMBERED && numbers.get((int) need.number);
    }

    private ChunkSlot begin(ChunkNeed need) {
        ChunkSlot slot = new ChunkSlot(
                new ChunkKey(need.file, need.number),
                need.box,
                keepsAll || wasBegun(need) ? Long.MAX_VALUE : need.cells);
        if (need.number < MOST_REMEMBERED) {
            begun.computeIfAbsent(need.file, file -> new BitSet()).set((int) need.number);
        }
        slots.put(slot.key, slot);
        return slot;
    }

    private Tile fill(ChunkSlot slot, ChunkNeed need) {
        Tile cells;
        try {
            cells = need.decode.get();
        } catch (RuntimeException | Error failure) {
            slot.decoded.completeExceptionally(failure);
            throw failure;
        }
        boolean toDisk;
        synchronized (this) {
            slot.cells = cells;
            long bytes = SLOT_BYTES + cells.bytes();
            dropSpares(memory - bytes, Long.MAX_VALUE);
            slot.bytes = usedBytes + bytes <= memory ? bytes : 0;
            usedBytes += slot.bytes;
            toDisk = slot.bytes == 0 && (slot.owed > 0 || (expectsRereads && bytes > memory));
        }
        slot.decoded.complete(cells.types());
        if (toDisk && TileSpill.hasRoomFor(cells.bytes())) {
            SpillAddress address = spill.write(cells);
            synchronized (this) {
                slot.spilled = address;
                slot.cells = null;
            }
        }
        return cells;
    }

    private Tile read(ChunkSlot slot, List<Atom> types, Domain part) {
        Tile cells;
        SpillAddress address;
        synchronized (this) {
            cells = slot.cells;
            address = slot.spilled;
        }
        return cells != null
                ? Tiles.crop(cells, slot.box, part)
                : spill.read(Objects.requireNonNull(address), types, slot.box, part);
    }

    private synchronized void leave(ChunkSlot slot) {
        if (--slot.readers > 0) {
            return;
        }
        if (slot.spilled != null) {
            if (slot.owed <= 0 && !expectsRereads) {
                spill.release(slot.spilled);
                slots.remove(slot.key, slot);
            }
        } else if (slot.bytes == 0) {
            slots.remove(slot.key, slot);
        } else if (slot.owed <= 0) {
            spare.add(slot);
            spareBytes += slot.bytes;
            dropSpares(memory, expectsRereads ? memory : SPARE_BYTES);
        }
    }

    private void dropSpares(long mostUsed, long mostSpare) {
        for (Iterator<ChunkSlot> oldest = spare.iterator();
                oldest.hasNext() && (usedBytes > mostUsed || spareBytes > mostSpare);
                oldest.remove()) {
            ChunkSlot slot = oldest.next();
            slots.remove(slot.key, slot);
            usedBytes -= slot.bytes;
            spareBytes -= slot.bytes;
        }
    }
}
