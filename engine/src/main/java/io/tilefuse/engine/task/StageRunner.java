package io.tilefuse.engine.task;

import io.tilefuse.engine.schedule.Prefetcher;
import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.ChannelPool;
import io.tilefuse.model.tile.Tile;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;

/** Computes regions of one stage's outputs. Any number of threads may use it at once. */
public interface StageRunner {
    /** The blocks in which the outputs are best computed. */
    Grid grid();

    /** Present if the order in which regions are asked for matters. */
    default Optional<Sweep> sweep() {
        return Optional.empty();
    }

    /** Computes a region on this thread. */
    Tile compute(Domain region);

    /** The same, for a reader that is done with the cells before the pool takes its arrays back. */
    default Tile compute(Domain region, ChannelPool pool) {
        return compute(region);
    }

    /** Computes one region of a stage that does not condense, on as many threads as it can use. */
    default Tile store(Domain region, Workers workers, ChannelPool pool) {
        return compute(region, pool);
    }

    /** Computes each of the blocks, on all threads, and hands it over with its number. */
    default void computeAll(List<Domain> blocks, Workers workers, ObjIntConsumer<Tile> receiver) {
        computeEach(blocks, workers, receiver);
    }

    /** Computes each of the boxes on one thread, and hands it over with its number. */
    default void computeEach(List<Domain> boxes, Workers workers, ObjIntConsumer<Tile> receiver) {
        workers.forEach(boxes.size(), n -> receiver.accept(compute(boxes.get(n)), n));
    }

    /** The slabs of a stage that does not condense. Each may lie in the arrays of the pool for its number. */
    default Prefetcher.Items<Tile> stream(List<Domain> slabs, Workers workers, IntFunction<ChannelPool> pools) {
        return new Prefetcher.Items<>(slabs.size(), n -> store(slabs.get(n), workers, pools.apply(n)), true);
    }
}
