package io.tilefuse.geometry.shape;

import io.tilefuse.model.space.Domain;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The box around the items from {@code first} up to {@code end} of a sequence, and the same for each half. It finds the
 * items near a window quickly if neighbours in the sequence lie near each other, as the edges of an outline do.
 */
record BoxHierarchy(Domain box, int first, int end, List<BoxHierarchy> halves) {
    private static final int MOST_IN_A_LEAF = 4;

    static BoxHierarchy over(int first, int end, IntFunction<Domain> boxOf) {
        if (end - first <= MOST_IN_A_LEAF) {
            Domain box = IntStream.range(first + 1, end).mapToObj(boxOf).reduce(boxOf.apply(first), Domain::hull);
            return new BoxHierarchy(box, first, end, List.of());
        }
        BoxHierarchy before = over(first, (first + end) >>> 1, boxOf);
        BoxHierarchy after = over(before.end, end, boxOf);
        return new BoxHierarchy(before.box.hull(after.box), first, end, List.of(before, after));
    }

    /** Whether an item passes a test that only those which meet the window can pass. */
    boolean anyNear(Domain window, IntPredicate test) {
        if (!box.intersects(window)) {
            return false;
        }
        if (!halves.isEmpty()) {
            return halves.get(0).anyNear(window, test) || halves.get(1).anyNear(window, test);
        }
        for (int item = first; item < end; item++) {
            if (test.test(item)) {
                return true;
            }
        }
        return false;
    }

    /** Visits every item that meets the window, and a few that do not. */
    void forEachNear(Domain window, IntConsumer action) {
        anyNear(window, item -> {
            action.accept(item);
            return false;
        });
    }
}
