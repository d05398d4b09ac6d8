package io.tilefuse.engine.reuse;

import io.tilefuse.model.plan.Linear;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The description of one stage while it is written, and the step that takes the stage's window out of it.
 *
 * <p>Position enters a stage only through affine terms: the coordinates of its reads, and its ramps. Take a stage that
 * reads {@code a[100 + 2i]} and {@code b[101 + 2i]}. With {@code x = 100 + 2i} it reads {@code a[x]} and {@code b[x +
 * 1]}, which is also what a stage over {@code a[7 + i]} and {@code b[8 + i]} does. So each axis gives up the common
 * divisor of its factors as a step, and as much of the constants as one term has as a start. What remains is the name.
 * Any start and step would be correct, since this only renames a variable. These make windows of one query agree.
 */
final class StageDescription {
    private final Domain space;
    private final ContentHash.Writer words = new ContentHash.Writer();

    /** Each is a factor for each axis, and then a constant. */
    private final List<long[]> terms = new ArrayList<>();

    StageDescription(Domain space) {
        this.space = space;
        words.add(space.dimension());
    }

    ContentHash.Writer words() {
        return words;
    }

    /** Adds the term {@code first + step * linear}. */
    void term(Linear linear, long first, long step) {
        long[] term = new long[space.dimension() + 1];
        for (int axis = 0; axis < space.dimension(); axis++) {
            term[axis] = Math.multiplyExact(step, linear.factor(axis));
        }
        term[space.dimension()] = Math.addExact(first, Math.multiplyExact(step, linear.atOrigin(space)));
        terms.add(term);
    }

    /**
     * @param groupAxis if no term depends on this axis, all its places are one point, so groups may be renumbered
     * @throws ArithmeticException if the coordinates would be out of range
     */
    Computation finish(int groupAxis) {
        List<Progression> axes = new ArrayList<>();
        for (int axis = 0; axis < space.dimension(); axis++) {
            axes.add(takeOut(axis, axis == groupAxis ? 0 : 1));
        }
        words.add(terms.size());
        terms.forEach(term -> Arrays.stream(term).forEach(words::add));
        return new Computation(words.finish(), new StridedBox(axes));
    }

    private Progression takeOut(int axis, long idleStep) {
        List<long[]> moved = terms.stream().filter(term -> term[axis] != 0).toList();
        if (moved.isEmpty()) {
            return new Progression(0, idleStep, space.extent(axis));
        }
        int constant = space.dimension();
        long[] pivot = Collections.min(
                moved,
                Comparator.comparingLong(term -> Arrays.stream(term, 0, constant)
                        .filter(factor -> factor != 0)
                        .count()));
        long step = Long.signum(pivot[axis])
                * moved.stream().mapToLong(term -> term[axis]).reduce(0, Progression::gcd);
        long first = Math.floorDiv(pivot[constant], pivot[axis] / step);
        for (long[] term : moved) {
            term[axis] /= step;
            term[constant] = Math.subtractExact(term[constant], Math.multiplyExact(term[axis], first));
        }
        if (Math.addExact(Math.absExact(first), Math.multiplyExact(Math.abs(step), space.extent(axis)))
                > Domain.MOST_COORDINATE) {
            throw new ArithmeticException();
        }
        return new Progression(first, step, space.extent(axis));
    }
}
