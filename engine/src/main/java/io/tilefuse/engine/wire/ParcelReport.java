package io.tilefuse.engine.wire;

import io.tilefuse.api.Engine;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an executor says of a parcel. */
public sealed interface ParcelReport extends Serializable {
    /** The report if the work was done, or else the failure, thrown as it was there. */
    Done orThrow();

    /**
     * The work was done.
     *
     * @param tiles one for each piece
     * @param visited the points, for the statement's progress
     * @param newKernels how many kernels the executor did not have yet
     */
    record Done(List<PackedTile> tiles, long visited, int newKernels, List<Ran> runs, List<Loaded> loads)
            implements ParcelReport {
        @Override
        public Done orThrow() {
            return this;
        }
    }

    /** A failure that trying again elsewhere would only repeat: the statement's mistake, or a store's. */
    record Failed(RuntimeException failure) implements ParcelReport {
        @Override
        public Done orThrow() {
            throw failure;
        }
    }

    /** Time spent on a stage. One that has no kernel has no engine. */
    record Ran(int stage, @Nullable Engine engine, long nanos) implements Serializable {}

    /** A tile that a stage needed. It stands for that tile before an observer, which asks for no cells. */
    record Loaded(int stage, int array, Domain box, boolean isCached) implements TileRef, Serializable {
        @Override
        public Tile load() {
            throw new UnsupportedOperationException("the cells stayed with the executor");
        }
    }
}
