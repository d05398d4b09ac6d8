package io.tilefuse.engine.cluster;

import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.engine.task.FragmentRunner;
import io.tilefuse.engine.task.Offload;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.engine.task.TaskRunner;
import io.tilefuse.engine.wire.Cluster;
import io.tilefuse.engine.wire.ParcelReport;
import io.tilefuse.engine.wire.Wire;
import io.tilefuse.model.array.TileCanvas;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;

/**
 * Computes regions of one stage on a cluster, and gives them in order. Each wave of parcels is one job. The next is on
 * its way before one is awaited, so that executors do not wait for the statement's thread. Partial states are combined
 * in the order of their parcels, whichever executor was first.
 */
final class Shipment implements Iterator<Tile> {
    static final int WAVES_UNDER_WAY = 2;

    private final TaskRunner runner;
    private final List<Domain> regions;
    private final Resources resources;
    private final Cluster cluster;
    private final Partitioner partitioner;
    private final Deque<Wave> waves = new ArrayDeque<>();
    private final Map<Integer, Tile> begun = new HashMap<>();
    private int complete;
    private int given;

    private record Sent(ParcelBuilder.Docket docket, CompletableFuture<Cluster.Reply> reply) {}

    /** @param completes how many of the first regions are whole once this wave is in */
    private record Wave(Deque<Sent> parcels, int completes) {}

    Shipment(TaskRunner runner, List<Domain> regions, Resources resources, Offload offload) {
        this.runner = runner;
        this.regions = regions;
        this.resources = resources;
        this.cluster = offload.cluster();
        this.partitioner = new Partitioner(runner, regions, resources, offload);
    }

    /** Hands each region over with its number, on all threads. */
    void deliver(ObjIntConsumer<Tile> receiver) {
        while (hasNext()) {
            int first = given;
            List<Tile> ready = new ArrayList<>();
            do {
                ready.add(next());
            } while (given < complete);
            resources.workers().forEach(ready.size(), n -> receiver.accept(ready.get(n), first + n));
        }
    }

    @Override
    public boolean hasNext() {
        return given < regions.size();
    }

    @Override
    public Tile next() {
        while (given >= complete) {
            while (waves.size() < WAVES_UNDER_WAY && partitioner.hasNext()) {
                send(partitioner.nextWave());
            }
            receive(waves.remove());
        }
        return Objects.requireNonNull(begun.remove(given++));
    }

    private void send(List<ParcelBuilder.Sealed> parcels) {
        List<CompletableFuture<Cluster.Reply>> replies =
                cluster.submit(parcels.stream().map(ParcelBuilder.Sealed::task).toList());
        Deque<Sent> sent = new ArrayDeque<>();
        for (int n = 0; n < parcels.size(); n++) {
            resources.ticket().cancelAtEnd(replies.get(n));
            sent.add(new Sent(parcels.get(n).docket(), replies.get(n)));
        }
        waves.add(new Wave(sent, partitioner.regionsDealt()));
    }

    private void receive(Wave wave) {
        while (!wave.parcels.isEmpty()) {
            Sent parcel = wave.parcels.remove();
            Cluster.Reply reply = Workers.await(parcel.reply, resources.ticket());
            ParcelReport.Done report =
                    Wire.read(reply.outcome(), ParcelReport.class).orThrow();
            resources.ticket().meter().visit(report.visited());
            ReportRecorder.replay(report, parcel.docket, reply.executor(), resources.observer());
            for (int n = 0; n < report.tiles().size(); n++) {
                Tile all = merge(
                        parcel.docket.regions().get(n),
                        parcel.docket.outputs().get(n),
                        report.tiles().get(n).unpack());
                if (runner instanceof FragmentRunner fragment && fragment.isFinal(all)) {
                    Stream.concat(Stream.of(wave), waves.stream())
                            .forEach(rest -> rest.parcels.forEach(sent -> sent.reply.cancel(false)));
                    complete = regions.size();
                    return;
                }
            }
        }
        complete = wave.completes;
    }

    /** Adds a partial state of a region, or a block of it, and gives what there is of the region so far. */
    private Tile merge(int number, Domain output, Tile part) {
        Domain region = regions.get(number);
        if (output.equals(region)) {
            return begun.merge(number, part, (state, other) -> {
                ((FragmentRunner) runner).combine(state, other);
                return state;
            });
        }
        Tile all = begun.computeIfAbsent(
                number, first -> Tile.allocate(runner.stage().outputTypes(), region));
        new TileCanvas(region, all).paste(part, output);
        return all;
    }
}
