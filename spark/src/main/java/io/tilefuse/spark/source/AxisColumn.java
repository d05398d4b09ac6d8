package io.tilefuse.spark.source;

import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Tile;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.LongToIntFunction;
import java.util.stream.LongStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Each cell's coordinate on one axis, or its index where the axis has no coordinates. */
record AxisColumn(
        String name, int axis, Interval bounds, @Nullable Coordinates coordinates, Kind kind) implements CellColumn {
    /** How coordinates appear. Dates that Spark's calendar lacks, such as February 30, can only be texts. */
    enum Kind {
        INDEX,
        NUMBER,
        TIMESTAMP,
        TEXT
    }

    static AxisColumn of(String name, int axis, Interval bounds, Optional<Coordinates> coordinates) {
        return new AxisColumn(
                name,
                axis,
                bounds,
                coordinates.orElse(null),
                coordinates.map(AxisColumn::kind).orElse(Kind.INDEX));
    }

    private static Kind kind(Coordinates coordinates) {
        if (coordinates instanceof Times times
                && times.sharesCalendar(new Times(Calendar.PROLEPTIC_GREGORIAN, new long[0]))) {
            return Kind.TIMESTAMP;
        }
        return coordinates instanceof Numbers ? Kind.NUMBER : Kind.TEXT;
    }

    @Override
    public DataType type() {
        return switch (kind) {
            case INDEX -> DataTypes.LongType;
            case NUMBER -> DataTypes.DoubleType;
            case TIMESTAMP -> DataTypes.TimestampNTZType;
            case TEXT -> DataTypes.StringType;
        };
    }

    @Override
    public boolean isNullable() {
        return false;
    }

    long size() {
        return bounds.hi() - bounds.lo() + 1;
    }

    /** Whether the values are known to rise or fall all along. Only such an axis can be too long to go through. */
    boolean isOrdered() {
        return coordinates == null || coordinates instanceof RegularNumbers;
    }

    /** A number is the one that the coordinate prints as, so that a step of 0.1 leads to 0.3 exactly. */
    Object at(long offset) {
        if (coordinates == null) {
            return bounds.lo() + offset;
        }
        return switch (kind) {
            case TIMESTAMP -> ((Times) coordinates).get(offset);
            case NUMBER -> Double.parseDouble(coordinates.spell(offset));
            default -> UTF8String.fromString(coordinates.spell(offset));
        };
    }

    /** For each offset, how its value compares with a filter's in Spark's order. Empty for a value of another type. */
    Optional<LongToIntFunction> comparedWith(@Nullable Object value) {
        if (kind == Kind.INDEX && value instanceof Long index) {
            return Optional.of(offset -> Long.compare((Long) at(offset), index));
        }
        if (kind == Kind.NUMBER && value instanceof Double number) {
            // Adding zero turns -0 into 0, which Spark takes as equal.
            return Optional.of(offset -> Double.compare((Double) at(offset), number + 0.0));
        }
        if (kind == Kind.TIMESTAMP && value instanceof LocalDateTime time) {
            long instant = time.toEpochSecond(ZoneOffset.UTC) * Calendar.SECOND + time.get(ChronoField.MICRO_OF_SECOND);
            return Optional.of(offset -> Long.compare((Long) at(offset), instant));
        }
        if (kind == Kind.TEXT && value instanceof String text) {
            UTF8String wanted = UTF8String.fromString(text);
            return Optional.of(offset -> ((UTF8String) at(offset)).binaryCompare(wanted));
        }
        return Optional.empty();
    }

    @Override
    public IntFunction<@Nullable Object> reader(Domain offsets, Tile cells) {
        Object[] values = LongStream.rangeClosed(offsets.lo(axis), offsets.hi(axis))
                .mapToObj(this::at)
                .toArray();
        int stride = (int) offsets.strides()[axis];
        return cell -> values[cell / stride % values.length];
    }
}
