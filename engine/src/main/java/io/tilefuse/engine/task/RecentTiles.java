package io.tilefuse.engine.task;

import io.tilefuse.engine.schedule.TaskBatch;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;

/** The tiles that one task used last. It keeps a task from loading, or computing, a tile again for each of its reads. */
final class RecentTiles {
    private final Stage stage;
    private final Observer observer;
    private final int capacity;
    private final Deque<Held> held = new ArrayDeque<>();

    private record Held(TiledArray array, Domain box, Tile tile) {}

    RecentTiles(Stage stage, Observer observer, int capacity) {
        this.stage = stage;
        this.observer = observer;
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
        observer.loading(stage, array, ref);
        Tile tile = TaskBatch.fetch(array, ref);
        held.addFirst(new Held(array, ref.box(), tile));
        return tile;
    }
}
