package io.tilefuse.engine.rank;

/** Turns one tile's values into {@linkplain RankKeys.OfDoubles keys}, and hands them over a batch at a time. */
final class KeyBatches {
    private static final int BATCH = 2048;

    /** Takes one batch at a time, in which key {@code n} belongs to {@code lanes[n]}. */
    interface Receiver {
        void take(int[] lanes, long[] keys, int count);
    }

    private final Object values;
    private final Receiver receiver;
    private final int[] lanes = new int[BATCH];
    private final long[] keys = new long[BATCH];
    private int count;

    private KeyBatches(Object values, Receiver receiver) {
        this.values = values;
        this.receiver = receiver;
    }

    static void scan(LaneScan scan, Receiver receiver) {
        scan.run(tile -> {
            KeyBatches batches = new KeyBatches(tile.values().values(), receiver);
            tile.forEachRow(batches::addRow);
            batches.flush();
        });
    }

    private void addRow(int cell, int cellStep, int lane, int laneStep, int length) {
        for (int done = 0; done < length; done += BATCH) {
            int part = Math.min(BATCH, length - done);
            if (count + part > BATCH) {
                flush();
            }
            add(cell + done * cellStep, cellStep, lane + done * laneStep, laneStep, part);
        }
    }

    private void add(int cell, int cellStep, int lane, int laneStep, int length) {
        int next = count;
        float[] floats = values instanceof float[] narrow ? narrow : null;
        for (int n = 0; n < length; n++) {
            double value = floats != null ? floats[cell + n * cellStep] : ((double[]) values)[cell + n * cellStep];
            lanes[next] = lane + n * laneStep;
            keys[next] = RankKeys.OfDoubles.keyOf(value);
            next += Double.isNaN(value) ? 0 : 1;
        }
        count = next;
    }

    private void flush() {
        // Several threads may walk tiles of the same lanes.
        synchronized (receiver) {
            receiver.take(lanes, keys, count);
        }
        count = 0;
    }
}
