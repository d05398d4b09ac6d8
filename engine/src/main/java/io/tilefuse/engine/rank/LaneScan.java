package io.tilefuse.engine.rank;

/** Goes through all the values of some lanes, as often as it is asked to, in any order. */
public interface LaneScan {
    /** Takes values in batches, one batch at a time. */
    interface Receiver {
        /** Value {@code n} is {@code OrderedKeys.value(keys[n])}, and belongs to {@code lanes[n]}. */
        void take(int[] lanes, long[] keys, int count);
    }

    void run(Receiver receiver);
}
