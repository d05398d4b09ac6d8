package io.tilefuse.spark.source;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.math.BigDecimal;
import java.util.function.IntFunction;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.jspecify.annotations.Nullable;

/** One channel of the cells, in the narrowest of Spark's types that holds it. A missing value is null. */
record ChannelColumn(String name, int channel, Atom atom) implements CellColumn {
    private static final int UINT64_DIGITS = 20;

    @Override
    public DataType type() {
        return switch (atom) {
            case BOOL -> DataTypes.BooleanType;
            case OCTET -> DataTypes.ByteType;
            case CHAR, SHORT -> DataTypes.ShortType;
            case USHORT, LONG -> DataTypes.IntegerType;
            case ULONG, INT64 -> DataTypes.LongType;
            case UINT64 -> DataTypes.createDecimalType(UINT64_DIGITS, 0);
            case FLOAT -> DataTypes.FloatType;
            case DOUBLE -> DataTypes.DoubleType;
        };
    }

    @Override
    public boolean isNullable() {
        return true;
    }

    @Override
    public IntFunction<@Nullable Object> reader(Domain offsets, Tile cells) {
        Channel values = cells.channel(channel);
        return cell -> values.has(cell) ? value(values.get(cell)) : null;
    }

    private Object value(long bits) {
        return switch (atom) {
            case BOOL -> bits != 0;
            case OCTET -> (byte) bits;
            case CHAR, SHORT -> (short) bits;
            case USHORT, LONG -> (int) bits;
            case ULONG, INT64 -> bits;
            case UINT64 -> Decimal.apply(new BigDecimal(Long.toUnsignedString(bits)), UINT64_DIGITS, 0);
            case FLOAT -> (float) Double.longBitsToDouble(bits);
            case DOUBLE -> Double.longBitsToDouble(bits);
        };
    }
}
