package io.tilefuse.engine.task;

import io.tilefuse.model.tile.Channel;
import java.util.Arrays;
import java.util.List;

/**
 * The cells that a gather takes from one tile: {@code count} pairs of a place in the tile and one in the block. Where
 * rows are mostly unbroken, each pair stands for a run of cells, which is copied at once.
 */
final class GatherMoves {
    /** Runs shorter than this, on average, are copied faster cell by cell. */
    private static final int SHORT_RUN = 6;

    private int[] from = new int[16];
    private int[] to = new int[16];
    private int[] lengths = new int[16];
    private int count;
    private boolean inRuns;

    boolean isEmpty() {
        return count == 0;
    }

    void clear() {
        count = 0;
        inRuns = false;
    }

    void add(int source, int target) {
        reserve(1);
        from[count] = source;
        to[count] = target;
        lengths[count++] = 1;
    }

    private void reserve(int more) {
        if (count + more > from.length) {
            int capacity = Math.max(count + more, 2 * from.length);
            from = Arrays.copyOf(from, capacity);
            to = Arrays.copyOf(to, capacity);
            lengths = Arrays.copyOf(lengths, capacity);
        }
    }

    /** Becomes a move to each cell of the block. */
    void setToEach(int[] sources) {
        from = sources;
        to = new int[sources.length];
        Arrays.setAll(to, cell -> cell);
        lengths = new int[sources.length];
        count = sources.length;
        inRuns = false;
    }

    /** Becomes every sum of a pair from each list. The last list is that of the rows. */
    void setToProduct(List<GatherMoves> lists) {
        GatherMoves row = lists.get(lists.size() - 1);
        row.joinRuns();
        count = 0;
        inRuns = row.inRuns;
        reserve(lists.stream().mapToInt(list -> list.count).reduce(1, (a, b) -> a * b));
        addProduct(lists, 0, 0, 0);
    }

    private void joinRuns() {
        int runs = 0;
        for (int n = 0; n < count; n++) {
            runs += n > 0 && from[n] == from[n - 1] + 1 && to[n] == to[n - 1] + 1 ? 0 : 1;
        }
        inRuns = runs * SHORT_RUN <= count;
        if (!inRuns || count == 0) {
            return;
        }
        int last = 0;
        for (int n = 1; n < count; n++) {
            if (from[n] == from[last] + lengths[last] && to[n] == to[last] + lengths[last]) {
                lengths[last]++;
            } else {
                from[++last] = from[n];
                to[last] = to[n];
            }
        }
        count = last + 1;
    }

    private void addProduct(List<GatherMoves> lists, int next, int source, int target) {
        GatherMoves list = lists.get(next);
        for (int n = 0; n < list.count; n++) {
            if (next == lists.size() - 1) {
                from[count] = source + list.from[n];
                to[count] = target + list.to[n];
                lengths[count++] = list.lengths[n];
            } else {
                addProduct(lists, next + 1, source + list.from[n], target + list.to[n]);
            }
        }
    }

    /** Copies the cells. A source of one cell stands for a tile in which all are the same. */
    void apply(Channel source, Channel target) {
        int mask = source.length() == 1 ? 0 : -1;
        if (inRuns) {
            Channel cells = mask == 0
                    ? Channel.filled(
                            source.type(),
                            Arrays.stream(lengths, 0, count).max().orElse(0),
                            source.get(0))
                    : source;
            for (int n = 0; n < count; n++) {
                System.arraycopy(cells.values(), from[n] & mask, target.values(), to[n], lengths[n]);
            }
        } else if (source.values() instanceof byte[] in && target.values() instanceof byte[] out) {
            for (int n = 0; n < count; n++) {
                out[to[n]] = in[from[n] & mask];
            }
        } else if (source.values() instanceof short[] in && target.values() instanceof short[] out) {
            for (int n = 0; n < count; n++) {
                out[to[n]] = in[from[n] & mask];
            }
        } else if (source.values() instanceof int[] in && target.values() instanceof int[] out) {
            for (int n = 0; n < count; n++) {
                out[to[n]] = in[from[n] & mask];
            }
        } else if (source.values() instanceof float[] in && target.values() instanceof float[] out) {
            for (int n = 0; n < count; n++) {
                out[to[n]] = in[from[n] & mask];
            }
        } else {
            for (int n = 0; n < count; n++) {
                target.set(to[n], source.get(from[n] & mask));
            }
        }
    }
}
