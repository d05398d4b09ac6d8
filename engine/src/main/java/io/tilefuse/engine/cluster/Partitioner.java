package io.tilefuse.engine.cluster;

import io.tilefuse.api.AccessRules;
import io.tilefuse.engine.task.FragmentRunner;
import io.tilefuse.engine.task.Lookups;
import io.tilefuse.engine.task.Offload;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.engine.task.TaskRunner;
import io.tilefuse.model.space.Domain;
import io.tilefuse.storage.TileAddress;
import io.tilefuse.storage.location.StoreAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Deals the tasks that make some regions of a stage into parcels, a wave at a time, so that the tiles of a large array
 * are never all listed at once.
 *
 * <p>Neighbouring tiles lie on different stores, so a parcel is not a contiguous share. One is kept open for each host,
 * and a task joins that of the host which has its tile.
 */
final class Partitioner {
    /** Near the end, no slot is then idle for more than about a sixteenth of the time. */
    private static final int PARCELS_PER_SLOT = 16;

    /** Some seconds of work, beside which a parcel's own costs vanish. */
    private static final int MOST_TASKS = 512;

    private static final long MOST_BYTES = 16 << 20;

    private final TaskRunner runner;
    private final List<Domain> regions;
    private final Resources resources;
    private final List<StoreAddress> stores;
    private final List<String> hosts;
    private final Optional<AccessRules> files;
    private final int parcelsPerWave;
    private final long tasksPerParcel;
    private int region;
    private List<Domain> tasks;
    private int task;
    private String host = "";

    Partitioner(TaskRunner runner, List<Domain> regions, Resources resources, Offload offload) {
        this.runner = runner;
        this.regions = regions;
        this.resources = resources;
        this.stores = List.copyOf(offload.stores().get());
        this.files = offload.files();
        this.hosts = stores.stream().map(StoreAddress::host).toList();
        this.parcelsPerWave = offload.cluster().slots() * PARCELS_PER_SLOT;
        this.tasks = runner.tasks(regions.get(0));
        long all = (long) runner.tasks(regions.get(regions.size() / 2)).size() * regions.size();
        this.tasksPerParcel = Math.max(1, Math.min(MOST_TASKS, (all + parcelsPerWave - 1) / parcelsPerWave));
    }

    /** The most that a wave's parcels and reports take, but for the last task's share. */
    static long waveBytes(Resources resources) {
        return resources.memory() / 4;
    }

    /** How many of the first regions have had all their tasks dealt. */
    int regionsDealt() {
        return region;
    }

    boolean hasNext() {
        return region < regions.size();
    }

    List<ParcelBuilder.Sealed> nextWave() {
        List<ParcelBuilder.Sealed> wave = new ArrayList<>();
        Map<String, ParcelBuilder> open = new LinkedHashMap<>();
        long bytes = 0;
        // A parcel's bytes are bounded too, so that a wave of large results still has one for each slot.
        long mostBytes = Math.min(MOST_BYTES, waveBytes(resources) * PARCELS_PER_SLOT / 2 / parcelsPerWave);
        do {
            resources.ticket().throwIfStopped();
            Domain box = tasks.get(task);
            Domain output = runner.outputOf(box, regions.get(region));
            List<Lookups.Lookup> lookups = Lookups.of(runner, box);
            // A large state stays with its first host: one from each host would weigh more than the tiles do.
            if (task == 0 || !output.equals(regions.get(region)) || output.cells() <= FragmentRunner.SMALL_STATE) {
                host = host(lookups);
            }
            ParcelBuilder builder = open.computeIfAbsent(host, key -> new ParcelBuilder(runner, key, files));
            bytes -= builder.bytes();
            builder.add(region, output, box, lookups, !stores.isEmpty());
            bytes += builder.bytes();
            if (builder.tasks() >= tasksPerParcel || builder.bytes() >= mostBytes) {
                wave.add(builder.seal(stores, resources));
                open.remove(host);
            }
            advance();
        } while (hasNext() && wave.size() < parcelsPerWave && bytes < waveBytes(resources));
        open.values().forEach(builder -> wave.add(builder.seal(stores, resources)));
        return wave;
    }

    private void advance() {
        if (++task == tasks.size()) {
            task = 0;
            region++;
            tasks = hasNext() ? runner.tasks(regions.get(region)) : List.of();
        }
    }

    /** The host with the tile in the middle of the largest stored region that a task reads, or else the empty text. */
    private String host(List<Lookups.Lookup> lookups) {
        if (hosts.isEmpty()) {
            return "";
        }
        return lookups.stream()
                .filter(lookup -> lookup.array().asSource().isPresent())
                .max(Comparator.comparingLong(lookup -> lookup.region().cells()))
                .flatMap(lookup ->
                        lookup.array().tiles(middle(lookup.region())).stream().findFirst())
                .flatMap(TileAddress::of)
                .map(address -> hosts.get(address.store()))
                .orElse("");
    }

    private static Domain middle(Domain box) {
        long[] point = box.origin();
        Arrays.setAll(point, axis -> point[axis] + box.extent(axis) / 2);
        return Domain.of(point, point);
    }
}
