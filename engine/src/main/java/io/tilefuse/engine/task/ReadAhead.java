package io.tilefuse.engine.task;

import io.tilefuse.engine.schedule.TaskBatch;
import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.formats.cells.RecentValues;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.ChannelPool;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.IntPredicate;

/**
 * Loads the tiles of one stage's tasks. A task that waits for another machine would otherwise wait once for each of its
 * tiles, and a map tile or a small window is only one task. So it may say beforehand which tiles it will need, and spare
 * threads load those side by side. All tasks together have no more tiles ahead than their sources wish.
 */
final class ReadAhead {
    private final Stage stage;
    private final Observer observer;
    private final Workers workers;
    private final int mostAhead;
    private final Semaphore room;
    private final List<Feed> feeds;

    /** As many as there have been tasks at once. */
    private final Deque<ChannelPool> idlePools = new ConcurrentLinkedDeque<>();

    ReadAhead(Stage stage, List<Feed> feeds, Resources resources) {
        this.stage = stage;
        this.feeds = feeds;
        this.observer = resources.observer();
        this.workers = resources.workers();
        this.mostAhead = feeds.stream()
                .mapToInt(feed -> TaskBatch.readsAtOnce(feed.array()))
                .max()
                .orElse(1);
        this.room = new Semaphore(mostAhead);
    }

    /** Whether a task gains by telling which tiles it will need. */
    boolean isWorthwhile() {
        return mostAhead > 1;
    }

    /** @param tilesKept how many of its last tiles the task keeps, so as not to load or compute one for each read */
    TaskReads forTask(int tilesKept) {
        return new TaskReads(tilesKept);
    }

    private boolean readsValues(TiledArray array, int channel) {
        for (Feed feed : feeds) {
            if (feed.channel() == channel && !feed.isMask() && feed.array().equals(array)) {
                return true;
            }
        }
        return false;
    }

    private record TileKey(TiledArray array, Domain box) {}

    /** The loads of one task, which runs on one thread. */
    final class TaskReads implements AutoCloseable {
        private final Map<TileKey, TileRef> expected = new LinkedHashMap<>();
        private final Map<TileKey, CompletableFuture<Tile>> started = new HashMap<>();
        private final RecentValues<TileKey, Tile> recent;
        private final Map<TileKey, Tile> borrowed = new HashMap<>();
        private final ChannelPool pool = Objects.requireNonNullElseGet(idlePools.pollFirst(), ChannelPool::new);

        private TaskReads(int tilesKept) {
            recent = RecentValues.atMost(tilesKept);
        }

        /** Notes the next tile that the task will read. One with summaries is left out, since those may yet settle it. */
        void expect(Feed feed, TileRef tile) {
            if (TaskBatch.readsAtOnce(feed.array()) > 1
                    && tile.summaries().isEmpty()
                    && feed.constantIn(tile).isEmpty()
                    && !tile.isCached()) {
                expected.putIfAbsent(new TileKey(feed.array(), tile.box()), tile);
            }
        }

        Tile load(TiledArray array, TileRef tile) {
            TileKey key = new TileKey(array, tile.box());
            Tile cells = borrowed.get(key);
            return cells != null ? cells : recent.get(key, () -> fetch(key, tile, TileRef::load));
        }

        /** Loads a tile that no other task wants. Its cells last only as long as this task. */
        Tile borrow(TiledArray array, TileRef tile) {
            TileKey key = new TileKey(array, tile.box());
            IntPredicate wanted = channel -> readsValues(array, channel);
            Tile cells = borrowed.get(key);
            if (cells != null) {
                return cells;
            }
            if (!pool.hasRoom()) {
                return recent.get(key, () -> fetch(key, tile, ref -> ref.borrow(new ChannelPool(), wanted)));
            }
            cells = fetch(key, tile, ref -> ref.borrow(pool, wanted));
            borrowed.put(key, cells);
            return cells;
        }

        private Tile fetch(TileKey key, TileRef tile, Function<TileRef, Tile> loader) {
            StopSignal.check();
            expected.remove(key);
            startMore();
            CompletableFuture<Tile> coming = started.get(key);
            if (coming == null) {
                observer.loading(stage, key.array(), tile);
                return TaskBatch.fetch(key.array(), tile, loader);
            }
            Tile cells = TaskBatch.await(coming);
            started.remove(key);
            room.release();
            return cells;
        }

        private void startMore() {
            Iterator<Map.Entry<TileKey, TileRef>> waiting = expected.entrySet().iterator();
            while (waiting.hasNext() && room.tryAcquire()) {
                Map.Entry<TileKey, TileRef> next = waiting.next();
                observer.loading(stage, next.getKey().array(), next.getValue());
                started.put(next.getKey(), workers.onSpareThread(next.getValue()::load));
                waiting.remove();
            }
        }

        /** A task that has failed leaves its loads behind. They end with the statement. */
        @Override
        public void close() {
            room.release(started.size());
            pool.takeBack();
            idlePools.addFirst(pool);
        }
    }
}
