package io.tilefuse.spark.source;

import io.tilefuse.model.space.Domain;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Some columns of the cells in a box of offsets, if any are left. */
final class CellScan implements Scan, Batch {
    private final QueryTable table;
    private final Optional<Domain> box;
    private final List<CellColumn> columns;
    private final List<Filter> pushed;
    private InputPartition @Nullable [] partitions;

    CellScan(QueryTable table, Optional<Domain> box, List<CellColumn> columns, List<Filter> pushed) {
        this.table = table;
        this.box = box;
        this.columns = columns;
        this.pushed = pushed;
    }

    @Override
    public StructType readSchema() {
        return CellColumn.schema(columns);
    }

    /** For {@code explain}. */
    @Override
    public String description() {
        return "tilefuse PushedFilters: " + pushed + ", Cells: "
                + box.map(Domain::cells).orElse(0L);
    }

    @Override
    public Batch toBatch() {
        return this;
    }

    /** Spark may ask more than once, and planning computes whatever must precede the first cell. */
    @Override
    public synchronized InputPartition[] planInputPartitions() {
        if (partitions == null) {
            partitions = box.stream()
                    .flatMap(offsets -> table.view().portions(offsets).stream()
                            .map(portion -> new CellPartition(portion, offsets, table)))
                    .toArray(InputPartition[]::new);
        }
        return partitions;
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        return new CellReader.Factory(columns);
    }
}
