package io.tilefuse.engine.cluster;

import io.tilefuse.engine.schedule.Prefetcher;
import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.engine.task.Offload;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.engine.task.StageRunner;
import io.tilefuse.engine.task.TaskRunner;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.ChannelPool;
import io.tilefuse.model.tile.Tile;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;

/** Has a cluster compute a stage's blocks. What is only one task stays here, since it would gain nothing by the trip. */
public record RemoteRunner(TaskRunner own, Resources resources, Offload offload) implements StageRunner {
    /** What the parcels and reports that are under way may take. */
    public static double bytes(Resources resources) {
        return (double) Partitioner.waveBytes(resources) * Shipment.WAVES_UNDER_WAY;
    }

    @Override
    public Grid grid() {
        return own.grid();
    }

    @Override
    public Tile compute(Domain region) {
        return own.compute(region);
    }

    @Override
    public void computeAll(List<Domain> blocks, Workers workers, ObjIntConsumer<Tile> receiver) {
        ship(blocks).ifPresentOrElse(sent -> sent.deliver(receiver), () -> own.computeAll(blocks, workers, receiver));
    }

    @Override
    public void computeEach(List<Domain> boxes, Workers workers, ObjIntConsumer<Tile> receiver) {
        ship(boxes).ifPresentOrElse(sent -> sent.deliver(receiver), () -> own.computeEach(boxes, workers, receiver));
    }

    @Override
    public Prefetcher.Items<Tile> stream(List<Domain> slabs, Workers workers, IntFunction<ChannelPool> pools) {
        // A shipment has its own waves under way.
        return ship(slabs)
                .map(sent -> new Prefetcher.Items<>(slabs.size(), n -> sent.next(), false))
                .orElseGet(() -> own.stream(slabs, workers, pools));
    }

    private Optional<Shipment> ship(List<Domain> regions) {
        boolean worthIt = own.isDivisible()
                && !regions.isEmpty()
                && (offload.leastBytes() == 0
                        || regions.size() > 1
                        || own.tasks(regions.get(0)).size() > 1);
        return worthIt ? Optional.of(new Shipment(own, regions, resources, offload)) : Optional.empty();
    }
}
