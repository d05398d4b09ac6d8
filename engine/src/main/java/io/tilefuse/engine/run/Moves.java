package io.tilefuse.engine.run;

import io.tilefuse.model.Channel;
import java.util.List;

/** The cells that a gather takes from one tile: {@code count} pairs of a place in the tile and one in the block. */
final class Moves {
    private final int[] from;
    private final int[] to;
    private int count;

    Moves(int capacity) {
        from = new int[capacity];
        to = new int[capacity];
    }

    boolean isEmpty() {
        return count == 0;
    }

    void clear() {
        count = 0;
    }

    void add(int source, int target) {
        from[count] = source;
        to[count++] = target;
    }

    /** Adds every sum of a pair from each list. */
    void addProduct(List<Moves> lists, int next, int source, int target) {
        Moves list = lists.get(next);
        for (int n = 0; n < list.count; n++) {
            if (next == lists.size() - 1) {
                add(source + list.from[n], target + list.to[n]);
            } else {
                addProduct(lists, next + 1, source + list.from[n], target + list.to[n]);
            }
        }
    }

    /** Copies the cells. A source of one cell stands for a tile in which all are the same. */
    void apply(Channel source, Channel target) {
        int mask = source.length() == 1 ? 0 : -1;
        if (source.values() instanceof byte[] in && target.values() instanceof byte[] out) {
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
