package io.tilefuse.engine.random.model;

import org.jspecify.annotations.Nullable;

/** An array or a scalar: for each band and cell a number, or Java's null in a hole. */
public record ModelValue(
        ModelType type, Box box, Nulls nulls, @Nullable Number[][] numbers) {
    /** Gives the numbers of a new value. */
    public interface Cells {
        @Nullable
        Number at(int band, int cell);
    }

    public static ModelValue of(ModelType type, Box box, Nulls nulls, Cells cells) {
        Number[][] numbers = new Number[type.bands()][];
        for (int band = 0; band < numbers.length; band++) {
            numbers[band] = new Number[box.cells()];
            for (int cell = 0; cell < numbers[band].length; cell++) {
                numbers[band][cell] = cells.at(band, cell);
            }
        }
        return new ModelValue(type, box, nulls, numbers);
    }

    public static ModelValue scalar(Kind kind, Number number) {
        return of(ModelType.of(kind), Box.SCALAR, Nulls.NONE, (band, cell) -> number);
    }

    public boolean isScalar() {
        return box.axes() == 0;
    }

    /** A scalar answers for any cell, and a plain number for any band. */
    public @Nullable Number at(int band, int cell) {
        return numbers[type.isStruct() ? band : 0][isScalar() ? 0 : cell];
    }

    /** As {@link #at}, but with the fill value in a hole. */
    public Number shown(int band, int cell) {
        Number number = at(band, cell);
        return number == null ? nulls.fill(type.kind(band)) : number;
    }

    public boolean isTrue(int cell) {
        Number number = at(0, cell);
        return number != null && number.longValue() != 0;
    }

    boolean hasHoleAt(int cell) {
        for (int band = 0; band < type.bands(); band++) {
            if (at(band, cell) == null) {
                return true;
            }
        }
        return false;
    }

    public ModelValue with(Nulls others) {
        return new ModelValue(type, box, others, numbers);
    }

    public ModelValue movedTo(long[] lows) {
        return new ModelValue(type, new Box(lows, box.extents()), nulls, numbers);
    }
}
