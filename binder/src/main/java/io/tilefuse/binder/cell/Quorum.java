package io.tilefuse.binder.cell;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;

/** How many of its cells a result needs, or else it is missing. */
public sealed interface Quorum {
    /** Whether too few of the points have a cell that is there. */
    Expr isMissed(CondensedPoints points, Expr there);

    /** The same, if nothing is expected of the points that meet a condition. */
    Quorum excusing(Expr excused);

    record AtLeast(long count) implements Quorum {
        @Override
        public Expr isMissed(CondensedPoints points, Expr there) {
            return Exprs.less(points.count(there), Constant.of(Atom.DOUBLE, (double) count));
        }

        @Override
        public Quorum excusing(Expr excused) {
            return this;
        }
    }

    /**
     * A fraction of the cells, and at least one.
     *
     * @param fullSize how many there would be if none were lacking, as a double
     */
    record Portion(double fraction, Expr fullSize, Expr excused) implements Quorum {
        @Override
        public Expr isMissed(CondensedPoints points, Expr there) {
            Expr expected = excused.equals(Constant.FALSE) ? fullSize : Exprs.subtract(fullSize, points.count(excused));
            // Rounding must not make 70% of 10 more than 7.
            Expr least = Exprs.multiply(Constant.of(Atom.DOUBLE, fraction * (1 - 0x1p-50)), expected);
            return Exprs.less(points.count(there), Exprs.max(Constant.of(Atom.DOUBLE, 1), least));
        }

        @Override
        public Quorum excusing(Expr others) {
            return new Portion(fraction, fullSize, Exprs.or(excused, others));
        }
    }

    /** All of them, and they must lie inside the array. */
    record Everyone(Expr inside, Expr excused) implements Quorum {
        @Override
        public Expr isMissed(CondensedPoints points, Expr there) {
            return Exprs.or(Exprs.not(inside), points.any(Exprs.not(Exprs.or(there, excused))));
        }

        @Override
        public Quorum excusing(Expr others) {
            return new Everyone(inside, Exprs.or(excused, others));
        }
    }
}
