package io.tilefuse.engine.cluster;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.engine.task.ResultFinisher;
import io.tilefuse.engine.task.TaskRunner;
import io.tilefuse.engine.wire.PackedTile;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.TileRef;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Some blocks of a result, not yet computed, for a process that wants the cells where it is. */
public final class ResultPartition implements Serializable {
    private static final long serialVersionUID = 1;

    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 4;

    private final byte[] work;
    private final String host;
    private final Domain[] boxes;
    private final ResultFinisher finish;

    private ResultPartition(ParcelBuilder.Sealed parcel, ResultFinisher finish) {
        this.work = parcel.task().work();
        this.host = parcel.task().host();
        this.boxes = parcel.docket().outputs().toArray(Domain[]::new);
        this.finish = finish;
    }

    /** All of a plan's root. They are in memory together, so their size has a limit. */
    public static List<ResultPartition> of(TaskRunner root, ResultFinisher finish, Resources resources) {
        Partitioner partitioner = new Partitioner(
                root,
                List.of(root.stage().domain()),
                resources,
                resources.offload().orElseThrow());
        List<ResultPartition> portions = new ArrayList<>();
        long bytes = 0;
        while (partitioner.hasNext()) {
            for (ParcelBuilder.Sealed parcel : partitioner.nextWave()) {
                portions.add(new ResultPartition(parcel, finish));
                bytes += parcel.task().work().length;
            }
            if (bytes > MOST_BYTES) {
                throw ErrorCode.LIMIT_EXCEEDED
                        .error("the partitions take more than %d MiB, a quarter of the driver's heap", MOST_BYTES >> 20)
                        .advise(
                                "Filter by coordinates, or give the driver more memory. A folder's cells travel in the partitions, and those in PostgreSQL do not.");
            }
        }
        return portions;
    }

    /** As for a {@link Cluster.Task}. */
    public String host() {
        return host;
    }

    /** Computes the blocks on this thread. Their boxes count from the result's corner. */
    public List<TileRef> compute(BooleanSupplier stopped) {
        List<PackedTile> tiles =
                ParcelRunner.OF_THIS_PROCESS.run(work, stopped).orThrow().tiles();
        return IntStream.range(0, boxes.length)
                .mapToObj(n ->
                        TileRef.of(boxes[n], () -> finish.apply(tiles.get(n).unpack())))
                .toList();
    }
}
