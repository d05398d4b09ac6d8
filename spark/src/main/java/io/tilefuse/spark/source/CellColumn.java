package io.tilefuse.spark.source;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import java.io.Serializable;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One column of the table that has a row for each cell. */
sealed interface CellColumn extends Serializable permits AxisColumn, ChannelColumn {
    String name();

    DataType type();

    boolean isNullable();

    /** For each cell of a block, by its number, the value as Spark holds it in a row. */
    IntFunction<@Nullable Object> reader(Domain offsets, Tile cells);

    static StructType schema(List<CellColumn> columns) {
        return DataTypes.createStructType(columns.stream()
                .map(column -> DataTypes.createStructField(column.name(), column.type(), column.isNullable()))
                .toList());
    }
}
