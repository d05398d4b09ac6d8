package io.tilefuse.model.remap;

import java.util.Arrays;

/**
 * The <em>taps</em> of some cells of a target within one part of a source: the cells that they are made from, with weights.
 *
 * @param starts the taps of the target's cell {@code n} are those from {@code starts[n]} to before {@code starts[n + 1]}
 * @param cells twice the offset of each tap in the part, plus 1 if the target's cell is missing where that one is
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record TapTable(int[] starts, int[] cells, double[] weights) {
    public int targets() {
        return starts.length - 1;
    }

    public boolean isEmpty() {
        return starts[targets()] == 0;
    }

    public long bytes() {
        return (long) Integer.BYTES * (starts.length + cells.length) + (long) Double.BYTES * weights.length;
    }

    /** Takes the taps of each of the target's cells in turn. */
    public static final class TapWriter {
        private final int[] starts;
        private int[] cells;
        private double[] weights;
        private int targets;
        private int taps;

        public TapWriter(int targets, int expectedTaps) {
            starts = new int[targets + 1];
            cells = new int[expectedTaps + 1];
            weights = new double[cells.length];
        }

        public void add(int cell, boolean isNeeded, double weight) {
            if (taps == cells.length) {
                cells = Arrays.copyOf(cells, 2 * taps);
                weights = Arrays.copyOf(weights, 2 * taps);
            }
            cells[taps] = 2 * cell + (isNeeded ? 1 : 0);
            weights[taps++] = weight;
        }

        public void endTarget() {
            starts[++targets] = taps;
        }

        public TapTable table() {
            return new TapTable(starts, cells, weights);
        }
    }
}
