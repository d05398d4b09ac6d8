package io.tilefuse.engine.task;

import io.tilefuse.engine.schedule.TaskBatch;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.ChannelPool;
import io.tilefuse.model.tile.Tile;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;

/** The outputs of the one fragment that feeds a stage, fetched a box at a time. */
final class FedValues {
    private final TiledArray array;
    private final Deque<ChannelPool> idlePools = new ConcurrentLinkedDeque<>();

    /** The feeds are the fragment's channels, in order. */
    FedValues(List<Feed> feeds) {
        this.array = feeds.get(0).array();
    }

    TiledArray array() {
        return array;
    }

    /** The cells last only for the call that hands them over. */
    void fetch(Domain box, Consumer<Tile> receiver) {
        TaskBatch.checkpoint();
        if (!array.domain().contains(box)) {
            throw new IllegalStateException(box + " was not demanded, but only " + array.domain());
        }
        ChannelPool pool = Objects.requireNonNullElseGet(idlePools.pollFirst(), ChannelPool::new);
        receiver.accept(array instanceof Pipelined computed ? computed.compute(box, pool) : Tiles.gather(array, box));
        pool.takeBack();
        idlePools.addFirst(pool);
    }
}
