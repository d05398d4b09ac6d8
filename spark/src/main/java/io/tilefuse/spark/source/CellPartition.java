package io.tilefuse.spark.source;

import io.tilefuse.engine.cluster.ResultPartition;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.TileRef;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.spark.sql.connector.read.InputPartition;

/** A portion of a scan's box. */
final class CellPartition implements InputPartition {
    private static final long serialVersionUID = 1;

    private final ResultPartition portion;
    private final Domain box;

    /** On the driver, this keeps the snapshot, and so the tiles, for a job that has outlived its DataFrame. */
    @SuppressWarnings("UnusedVariable")
    private final transient QueryTable table;

    CellPartition(ResultPartition portion, Domain box, QueryTable table) {
        this.portion = portion;
        this.box = box;
        this.table = table;
    }

    @Override
    public String[] preferredLocations() {
        return portion.host().isEmpty() ? new String[0] : new String[] {portion.host()};
    }

    /** The blocks, with their boxes as offsets in the whole array. */
    List<TileRef> compute(BooleanSupplier stopped) {
        return portion.compute(stopped).stream()
                .map(block -> {
                    long[] origin = block.box().origin();
                    Arrays.setAll(origin, axis -> origin[axis] + box.lo(axis));
                    return TileRef.of(block.box().movedTo(origin), block::load);
                })
                .toList();
    }
}
