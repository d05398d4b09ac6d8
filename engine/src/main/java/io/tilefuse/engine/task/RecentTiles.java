package io.tilefuse.engine.task;

import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;

/** The tiles that one task used last. It keeps a task from loading, or computing, a tile again for each of its reads. */
final class RecentTiles {
    private final ReadAhead.TaskReads reads;
    private final int capacity;
    private final Deque<Held> held = new ArrayDeque<>();

    private record Held(TiledArray array, Domain box, Tile tile) {}

    RecentTiles(ReadAhead.TaskReads reads, int capacity) {
        this.reads = reads;
        this.capacity = capacity;
    }

    Tile load(TiledArray array, TileRef ref) {
        for (Iterator<Held> each = held.iterator(); each.hasNext(); ) {
            Held candidate = each.next();
            if (candidate.box.equals(ref.box()) && candidate.array.equals(array)) {
                each.remove();
                held.addFirst(candidate);
                return candidate.tile;
            }
        }
        if (held.size() == capacity) {
            held.removeLast();
        }
        StopSignal.check();
        Tile tile = reads.load(array, ref);
        held.addFirst(new Held(array, ref.box(), tile));
        return tile;
    }
}
