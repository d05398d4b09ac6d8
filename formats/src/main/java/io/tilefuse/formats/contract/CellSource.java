package io.tilefuse.formats.contract;

import io.tilefuse.model.tile.Tile;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An array's cells as consecutive runs, last axis fastest. A run may have any length, and its holes are missing cells. */
public interface CellSource {
    /** The next run, or null after the last. It may overwrite the arrays of the one before. */
    @Nullable
    Tile next();

    /** Runs an encoder's numbered tasks, such as compressing blocks, on as many threads as the statement has. */
    default void forEach(int tasks, IntConsumer task) {
        IntStream.range(0, tasks).forEach(task);
    }
}
