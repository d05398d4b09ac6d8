package io.tilefuse.engine.task;

import io.tilefuse.api.Engine;
import io.tilefuse.jit.Kernels;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.tile.TileRef;

/** Is told what a run does, from any thread. */
public interface Observer {
    Observer NONE = new Observer() {};

    default void foundKernel(Stage stage, Kernels.Lookup lookup) {}

    default void ranKernel(Stage stage, Engine engine, long nanos) {}

    default void gathered(Stage stage, long nanos) {}

    /** A scan has taken in the values of so many points. */
    default void scanned(Stage stage, long points) {}

    /** So many of the stage's points came from the cache of results, perhaps after a wait for another statement. */
    default void reused(Stage stage, long points, boolean awaited) {}

    /** So many were looked for there in vain. */
    default void missed(Stage stage, long points) {}

    /** The stage is about to load the tile. */
    default void loading(Stage stage, TiledArray array, TileRef tile) {}

    /** A parcel of tasks ran in another process, which had to make so many kernels for it. */
    default void ranOn(String executor, int newKernels) {}
}
