package io.tilefuse.engine.rank;

import io.tilefuse.model.tile.Channel;
import java.util.function.Consumer;

/** Goes through all the values of some lanes, as often as it is asked to, in any order. NaN is no value. */
public interface LaneScan {
    /** Takes so many cells, a step apart, whose lanes are a step apart too. */
    interface RowVisitor {
        void visit(int cell, int cellStep, int lane, int laneStep, int length);
    }

    /** Some of the values, which last only for the call that hands them over. */
    interface LaneTile {
        /** Floats or doubles. */
        Channel values();

        void forEachRow(RowVisitor visitor);
    }

    /** Several threads may call the receiver at once. */
    void run(Consumer<LaneTile> receiver);
}
