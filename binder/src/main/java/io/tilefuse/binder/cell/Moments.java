package io.tilefuse.binder.cell;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Monoid;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * The means and spreads of pairs of numbers, from one pass.
 *
 * <p>Sums of squares lose every digit when the mean is large. So a state's sums are of distances from an <em>anchor</em>,
 * which is its first pair, and merging moves the later state's sums to the earlier one's anchor.
 */
record Moments(Expr count, Expr anchorX, Expr anchorY, Expr sumX, Expr sumY, Expr sumXx, Expr sumXy, Expr sumYy) {
    private static final Constant ZERO = Constant.zero(Atom.DOUBLE);
    private static final int NUMBERS = 8;

    /** @param counts whether a pair takes part */
    static Moments of(CondensedPoints points, Expr counts, Optional<Expr> weight, Expr x, Expr y) {
        Expr count = weight.map(own -> Exprs.select(counts, own, ZERO)).orElse(Exprs.convert(counts, Atom.DOUBLE));
        Moments point = new Moments(count, number(counts, x), number(counts, y), ZERO, ZERO, ZERO, ZERO, ZERO);
        return from(points.fold(new Merging(), point.numbers()));
    }

    private static Expr number(Expr counts, Expr value) {
        return Exprs.convert(
                value.canFail() ? Exprs.select(counts, value, Constant.zero(value.type())) : value, Atom.DOUBLE);
    }

    private static Moments from(List<? extends Expr> numbers) {
        Iterator<? extends Expr> each = numbers.iterator();
        return new Moments(
                each.next(), each.next(), each.next(), each.next(), each.next(), each.next(), each.next(), each.next());
    }

    private List<Expr> numbers() {
        return List.of(count, anchorX, anchorY, sumX, sumY, sumXx, sumXy, sumYy);
    }

    Expr meanOfX() {
        return Exprs.add(anchorX, Exprs.divide(sumX, count));
    }

    Expr meanOfY() {
        return Exprs.add(anchorY, Exprs.divide(sumY, count));
    }

    /** The sum of the squared distances from the mean. It is NaN for no pairs. */
    Expr spreadOfX() {
        return Exprs.max(ZERO, central(sumXx, sumX, sumX));
    }

    Expr spreadOfY() {
        return Exprs.max(ZERO, central(sumYy, sumY, sumY));
    }

    /** The sum of the products of the distances from the means. */
    Expr sharedSpread() {
        return central(sumXy, sumX, sumY);
    }

    private Expr central(Expr products, Expr a, Expr b) {
        return Exprs.subtract(products, Exprs.divide(Exprs.multiply(a, b), count));
    }

    private record Merging() implements Monoid {
        @Override
        public List<Constant> empty() {
            return Collections.nCopies(NUMBERS, ZERO);
        }

        @Override
        public List<Expr> merge(List<? extends Expr> earlier, List<? extends Expr> later) {
            Moments a = from(earlier);
            Moments b = from(later);
            Expr x = Exprs.select(Exprs.isZero(a.count), b.anchorX, a.anchorX);
            Expr y = Exprs.select(Exprs.isZero(a.count), b.anchorY, a.anchorY);
            Expr dx = Exprs.select(Exprs.isZero(b.count), ZERO, Exprs.subtract(b.anchorX, x));
            Expr dy = Exprs.select(Exprs.isZero(b.count), ZERO, Exprs.subtract(b.anchorY, y));
            Expr movedX = plus(b.sumX, times(b.count, dx));
            Expr movedY = plus(b.sumY, times(b.count, dy));
            return List.of(
                    plus(a.count, b.count),
                    x,
                    y,
                    plus(a.sumX, movedX),
                    plus(a.sumY, movedY),
                    plus(a.sumXx, plus(b.sumXx, times(dx, plus(b.sumX, movedX)))),
                    plus(a.sumXy, plus(b.sumXy, plus(times(dx, movedY), times(dy, b.sumX)))),
                    plus(a.sumYy, plus(b.sumYy, times(dy, plus(b.sumY, movedY)))));
        }

        /** A single pair's sums are known to be zero, which saves half the work. */
        private static Expr plus(Expr a, Expr b) {
            if (a.equals(ZERO)) {
                return b;
            }
            return b.equals(ZERO) ? a : Exprs.add(a, b);
        }

        private static Expr times(Expr a, Expr b) {
            return a.equals(ZERO) || b.equals(ZERO) ? ZERO : Exprs.multiply(a, b);
        }
    }
}
