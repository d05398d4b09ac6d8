package io.tilefuse.ingest.copy;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.ingest.copy.TargetTiles.Target;
import io.tilefuse.ingest.cube.PlacedFile;
import io.tilefuse.ingest.cube.VariableLayout;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Cuts the chunks of files anew, into tiles.
 *
 * <p>A daily file is one thin slice, and a tile needs a corner of dozens of them. Asking for tile after tile would
 * decode each file hundreds of times, so the cells are pushed instead. Each block is decoded once and dealt out to the
 * tiles that it meets, and a tile is delivered when it has all the cells that it expects. Open tiles are in memory as far
 * as that goes, and the pieces of the others wait in a {@link WaitingPieces}. Files are read in the array's order, which keeps
 * about one layer of tiles open.
 *
 * <p>The last file of a layer completes all its tiles at once. Storage takes one tile at a time, so half of the threads
 * deliver while the others go on decoding, until they are too far ahead.
 */
final class Rechunking {

    private static final long MOST_BACKLOG_BYTES = 512 << 20;

    private final CellMover mover;

    private final List<Atom> types;
    private final TargetTiles targets;
    private final TileDraft.Drafting drafting;
    private final int cellBytes;
    private final WaitingPieces spill;
    private final AtomicLong freeMemory = new AtomicLong();
    private final int decodingKilobytes;
    private final Semaphore decoding;
    private final Semaphore delivering;
    private final Deque<Target> complete = new ConcurrentLinkedDeque<>();
    private final AtomicLong backlogBytes = new AtomicLong();

    /**
     * @param array has the grid and the cell type of the tiles
     * @param extraBytes what a draft takes for a cell of each channel, beside its value
     */
    Rechunking(CellMover mover, TiledArray array, List<Domain> boxes, TileDraft.Drafting drafting, int extraBytes) {
        this.mover = mover;
        this.drafting = drafting;
        types = array.cellType().channels();
        cellBytes = array.cellType().bytes() + extraBytes * types.size();
        targets = new TargetTiles(boxes, array.grid());
        spill = new WaitingPieces(types, array.domain().dimension());

        decodingKilobytes = (int) Math.min(Integer.MAX_VALUE, 1 + CellMover.COPIES * mover.memory() / 1024);
        decoding = new Semaphore(decodingKilobytes, true);
        delivering = new Semaphore((mover.workers().count() + 1) / 2);
    }

    void run(List<PlacedFile> files, List<ChunkBatch> offered) {
        List<ChunkBatch> blocks = offered.stream().filter(this::isWanted).toList();
        for (PlacedFile file : files) {
            VariableLayout layout = file.layout();
            layout.runs()
                    .forEach(run -> targets.forEach(
                            layout.placeOf(run),
                            (target, shared) -> target.expected += shared.cells() * layout.channels()));
        }
        // A block that is larger than the share for decoding has to take the room of the open tiles.
        long largest = blocks.stream().mapToLong(ChunkBatch::bytes).max().orElse(0);
        freeMemory.set(Math.max(0, mover.memory() - CellMover.COPIES * Math.max(0, largest - mover.memory())));
        Map<FileLocation, AtomicInteger> unread = new HashMap<>();
        blocks.forEach(block -> unread.computeIfAbsent(block.file().file(), file -> new AtomicInteger())
                .incrementAndGet());
        try (spill) {
            mover.workers().forEach(blocks.size(), n -> {
                deal(blocks.get(n));
                FileLocation file = blocks.get(n).file().file();
                if (Objects.requireNonNull(unread.get(file)).decrementAndGet() == 0) {
                    mover.files().release(file);
                }
                deliverSome();
            });
            List<Target> rest = List.copyOf(complete);
            mover.workers().forEach(rest.size(), n -> deliver(rest.get(n)));
        }
    }

    private boolean isWanted(ChunkBatch block) {
        return block.runs().stream()
                .anyMatch(run -> targets.anyMeets(block.file().layout().toCube(block.box(), run)));
    }

    private void deal(ChunkBatch block) {
        int kilobytes = (int) Math.min(decodingKilobytes, CellMover.COPIES * block.bytes() / 1024);
        decoding.acquireUninterruptibly(kilobytes);
        try {
            VariableLayout layout = block.file().layout();
            Tile cells = block.file().read(block.box(), block.types(), mover.files());
            for (VariableLayout.StepRun run : block.runs()) {
                Domain place = layout.toCube(block.box(), run);
                targets.forEach(
                        place.intersection(layout.placeOf(run)).orElseThrow(),
                        (target, shared) ->
                                give(target, new TilePiece(cells, place, shared, layout.firstChannel(), block.rank())));
            }
        } finally {
            decoding.release(kilobytes);
        }
    }

    private void give(Target target, TilePiece piece) {
        long values = piece.part().cells() * piece.cells().channels().size();
        mover.workers().advance(values);
        synchronized (target) {
            if (target.arrived == 0 && reserve(bytesOf(target))) {
                target.canvas = drafting.begin(target.box, target.expected);
            }
            if (target.canvas != null) {
                target.canvas.paste(piece);
            } else {
                target.spilled = spill.add(piece, target.spilled);
            }
            target.arrived += values;
            if (target.arrived == target.expected) {
                backlogBytes.addAndGet(bytesOf(target));
                // Those in memory go first, to make room.
                if (target.canvas != null) {
                    complete.addFirst(target);
                } else {
                    complete.addLast(target);
                }
            }
        }
    }

    private boolean reserve(long bytes) {
        return freeMemory.getAndUpdate(free -> free >= bytes ? free - bytes : free) >= bytes;
    }

    private void deliverSome() {
        boolean onDuty = delivering.tryAcquire();
        try {
            while (onDuty || isAhead()) {
                Target next = complete.poll();
                if (next == null) {
                    return;
                }
                deliver(next);
            }
        } finally {
            delivering.release(onDuty ? 1 : 0);
        }
    }

    /** Whether decoding should wait for delivery: the disk holds enough, or finished tiles crowd out the open ones. */
    private boolean isAhead() {
        Target next = complete.peek();
        return backlogBytes.get() > MOST_BACKLOG_BYTES
                || (next != null && next.canvas != null && freeMemory.get() < mover.memory() / 2);
    }

    private void deliver(Target target) {
        mover.workers().advance(target.expected);
        backlogBytes.addAndGet(-bytesOf(target));
        TileDraft canvas = target.canvas;
        target.canvas = null;
        if (canvas == null) {
            canvas = drafting.begin(target.box, target.expected);
            spill.drain(target.spilled, canvas);
        } else {
            freeMemory.addAndGet(bytesOf(target));
        }
        canvas.deliver();
    }

    private long bytesOf(Target target) {
        return target.box.cells() * cellBytes;
    }
}
