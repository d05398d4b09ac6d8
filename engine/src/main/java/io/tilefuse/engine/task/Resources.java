package io.tilefuse.engine.task;

import io.tilefuse.api.Engine;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.engine.reuse.ResultCache;
import io.tilefuse.engine.schedule.Ticket;
import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.jit.Kernels;
import io.tilefuse.model.array.TileSpill;
import io.tilefuse.model.space.Domain;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What a statement's plans run with.
 *
 * @param memory about how many bytes one plan may hold in results; past that they go to the disk
 * @param mostCells the most cells that a plan may stream
 * @param mostCachedScan a stage that reads more bytes of an array than this, each once, leaves none in the cache
 * @param spills gives an empty spill, which is closed with the statement at the latest
 * @param results the cache of results, if plans are to read and fill it
 * @param offload the cluster that large plans go to, if there is one
 */
public record Resources(
        Workers workers,
        Kernels kernels,
        Engine engine,
        long memory,
        long mostCells,
        long mostCachedScan,
        Supplier<TileSpill> spills,
        Observer observer,
        Optional<ResultCache> results,
        Optional<Offload> offload) {
    public Resources observedBy(Observer other) {
        return new Resources(
                workers, kernels, engine, memory, mostCells, mostCachedScan, spills, other, results, offload);
    }

    public Resources withoutReuse() {
        return new Resources(
                workers,
                kernels,
                engine,
                memory,
                mostCells,
                mostCachedScan,
                spills,
                observer,
                Optional.empty(),
                offload);
    }

    public Ticket ticket() {
        return workers.ticket();
    }

    /** Refuses an array that is too large to be a result, before any work is done for it. */
    public void requireDeliverable(Domain result) {
        if (result.cells() > mostCells) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("the result %s has more than the limit of %,d cells", result, mostCells)
                    .advise("Trim it, scale it down, or condense it.");
        }
    }
}
