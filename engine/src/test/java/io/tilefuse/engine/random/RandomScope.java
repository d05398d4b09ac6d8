package io.tilefuse.engine.random;

import io.tilefuse.engine.random.model.Box;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Where an expression stands.
 *
 * @param variables the coordinates of each iterator around it, outermost first; each coordinate has the next slot
 * @param repeats how often the model evaluates an expression that depends on them
 * @param inMarray whether an {@code marray} is around it, in which sums have 32 bits
 * @param depth how many more levels it may have
 */
record RandomScope(List<List<RandomIndex>> variables, long[] firstPoint, long repeats, boolean inMarray, int depth) {
    static RandomScope top(int depth) {
        return new RandomScope(List.of(), new long[0], 1, false, depth);
    }

    RandomScope deeper() {
        return new RandomScope(variables, firstPoint, repeats, inMarray, depth - 1);
    }

    /** The same place, for an expression that uses no iterator. */
    RandomScope closed() {
        return new RandomScope(List.of(), new long[0], 1, inMarray, depth);
    }

    boolean isClosed() {
        return variables.isEmpty();
    }

    List<RandomIndex> coordinates() {
        return variables.stream().flatMap(List::stream).toList();
    }

    List<RandomIndex> innermost() {
        return variables.get(variables.size() - 1);
    }

    /** Inside one more iterator, which stays within a box. */
    RandomScope inside(String name, Box box, long points, boolean marray) {
        List<RandomIndex> coordinates = new ArrayList<>();
        for (int axis = 0; axis < box.axes(); axis++) {
            int slot = firstPoint.length + axis;
            coordinates.add(
                    new RandomIndex(name + "[" + axis + "]", slot, box.low(axis), box.high(axis), all -> all[slot]));
        }
        List<List<RandomIndex>> all = new ArrayList<>(variables);
        all.add(coordinates);
        return new RandomScope(all, append(firstPoint, box.lows()), repeats * points, inMarray || marray, depth);
    }

    /** What a constructor in this scope depends on, if its parts depend on these slots. */
    int outermostOf(int... slots) {
        return Arrays.stream(slots)
                .filter(slot -> slot < firstPoint.length)
                .min()
                .orElse(Term.CLOSED);
    }

    /** The values of this scope's iterators, followed by those of one more. */
    long[] bind(long[] iterators, long[] point) {
        return append(Arrays.copyOf(iterators, firstPoint.length), point);
    }

    private static long[] append(long[] head, long[] tail) {
        return Box.point(head.length + tail.length, n -> n < head.length ? head[n] : tail[n - head.length]);
    }
}
