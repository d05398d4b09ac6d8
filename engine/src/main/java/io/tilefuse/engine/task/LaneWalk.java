package io.tilefuse.engine.task;

import io.tilefuse.engine.rank.LaneScan;
import io.tilefuse.engine.rank.OrderedKeys;
import io.tilefuse.model.tile.Channel;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Goes through one tile of a ranking's values, and tells the lane of each: its place in a region of the results. */
final class LaneWalk {
    private static final int BATCH = 2048;

    private final Channel values;
    private final LaneScan.Receiver receiver;
    private final int[] lanes = new int[BATCH];
    private final long[] keys = new long[BATCH];
    private int count;

    LaneWalk(Channel values, LaneScan.Receiver receiver) {
        this.values = values;
        this.receiver = receiver;
    }

    /** Hands over the values of a box, from the first one's cell and lane on. A step along each axis adds to both. */
    void walk(long[] extents, long[] cellSteps, long[] laneSteps, int cell, int lane) {
        // In the order of the cells, whatever that of the space's axes.
        int[] order = IntStream.range(0, extents.length)
                .boxed()
                .sorted(Comparator.comparingLong(axis -> extents[axis] == 1 ? Long.MIN_VALUE : -cellSteps[axis]))
                .mapToInt(Integer::intValue)
                .toArray();
        walk(order, 0, extents, cellSteps, laneSteps, cell, lane);
    }

    private void walk(int[] order, int depth, long[] extents, long[] cellSteps, long[] laneSteps, int cell, int lane) {
        int axis = order[depth];
        if (depth < order.length - 1) {
            for (int n = 0; n < extents[axis]; n++) {
                walk(
                        order,
                        depth + 1,
                        extents,
                        cellSteps,
                        laneSteps,
                        cell + n * (int) cellSteps[axis],
                        lane + n * (int) laneSteps[axis]);
            }
            return;
        }
        for (int done = 0; done < extents[axis]; done += BATCH) {
            int length = (int) Math.min(BATCH, extents[axis] - done);
            if (count + length > BATCH) {
                flush();
            }
            row(
                    cell + done * (int) cellSteps[axis],
                    (int) cellSteps[axis],
                    lane + done * (int) laneSteps[axis],
                    (int) laneSteps[axis],
                    length);
        }
    }

    private void row(int cell, int cellStep, int lane, int laneStep, int length) {
        int next = count;
        float[] floats = values.values() instanceof float[] narrow ? narrow : null;
        for (int n = 0; n < length; n++) {
            double value =
                    floats != null ? floats[cell + n * cellStep] : ((double[]) values.values())[cell + n * cellStep];
            lanes[next] = lane + n * laneStep;
            keys[next] = OrderedKeys.of(value);
            next += Double.isNaN(value) ? 0 : 1;
        }
        count = next;
    }

    void flush() {
        // Several threads may walk tiles of the same lanes.
        synchronized (receiver) {
            receiver.take(lanes, keys, count);
        }
        count = 0;
    }
}
