package io.tilefuse.spark.source;

import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.jspecify.annotations.Nullable;

/** Gives a row for each cell of some blocks. */
final class CellReader implements PartitionReader<InternalRow> {
    private final List<CellColumn> columns;
    private final Iterator<TileRef> blocks;
    private final GenericInternalRow row;
    private List<IntFunction<@Nullable Object>> readers = List.of();
    private int cells;
    private int cell;

    /** Travels to each executor once, with the coordinates of the axes. */
    record Factory(List<CellColumn> columns) implements PartitionReaderFactory {
        @Override
        public PartitionReader<InternalRow> createReader(InputPartition partition) {
            return new CellReader(columns, ((CellPartition) partition).compute(TaskContext.get()::isInterrupted));
        }
    }

    private CellReader(List<CellColumn> columns, List<TileRef> blocks) {
        this.columns = columns;
        this.blocks = blocks.iterator();
        this.row = new GenericInternalRow(columns.size());
    }

    @Override
    public boolean next() {
        if (++cell < cells) {
            return true;
        }
        if (!blocks.hasNext()) {
            return false;
        }
        TileRef block = blocks.next();
        Tile tile = block.load();
        readers =
                columns.stream().map(column -> column.reader(block.box(), tile)).toList();
        cells = tile.cells();
        cell = 0;
        return true;
    }

    @Override
    public InternalRow get() {
        for (int n = 0; n < readers.size(); n++) {
            row.update(n, readers.get(n).apply(cell));
        }
        return row;
    }

    @Override
    public void close() {}
}
