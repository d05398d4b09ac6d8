package io.tilefuse.formats.contract;

import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Axis;
import java.util.List;
import java.util.Optional;

/** An open file, or a folder that stands for one. Opening reads only what describes it. */
public interface DataFile extends AutoCloseable {
    /** What is made of a file's numbers. */
    enum Reading {
        /** Missing cells become holes, and packed values are unpacked. */
        UNPACKED,
        /** Missing cells become holes, but not those that only alpha or netCDF's default fill value marks. */
        RAW,
        /** The numbers as they are, with no holes, as {@code decode} gives them. */
        PLAIN;

        /** That of an import, with or without {@code --raw}. */
        public static Reading of(boolean raw) {
            return raw ? RAW : UNPACKED;
        }
    }

    /**
     * The variables that hold data, and not coordinates or bounds, as {@code name} or {@code group/name}. A format
     * without names has one variable, whose name is empty.
     */
    List<String> variables();

    /** Whether a name is that of a variable with data, in the spelling of {@link #variables} or in another. */
    default boolean offers(String variable) {
        return variables().contains(variable);
    }

    /** A variable, whose cells are read when they are asked for, until this file is closed. */
    Dataset read(String variable, Reading reading);

    /** Smaller copies of a picture that the file holds, from index 0. Their cells are usually averages, so they are only for maps. */
    default List<TiledArray> overviews(String variable, Reading reading) {
        return List.of();
    }

    /** The one time at which a variable without a time axis holds, as an axis of one step. */
    default Optional<Axis> scalarTime(String variable) {
        return Optional.empty();
    }

    /** What the file holds about a variable that is not read, and that its user might count on, as sentences. */
    default List<String> omissions(String variable) {
        return List.of();
    }

    @Override
    default void close() {}
}
