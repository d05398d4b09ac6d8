package io.tilefuse.model.tree;

import io.tilefuse.api.type.Atom;
import java.util.List;

/**
 * A state of several numbers that stands for a run of points, and the way to join the states of two neighbouring runs.
 * The joining must be associative, and may tell the earlier run from the later. Monoids that mean the same are equal.
 */
public interface Monoid {
    /** The state of no points. */
    List<Constant> empty();

    /** The state of both runs. It must not fail. */
    List<Expr> merge(List<? extends Expr> earlier, List<? extends Expr> later);

    static Monoid of(Reducer reducer, Atom type) {
        return new Reducing(reducer, type);
    }

    /** The monoid of one number. */
    record Reducing(Reducer reducer, Atom type) implements Monoid {
        @Override
        public List<Constant> empty() {
            return List.of(new Constant(type, reducer.neutral(type)));
        }

        @Override
        public List<Expr> merge(List<? extends Expr> earlier, List<? extends Expr> later) {
            return List.of(Exprs.apply(reducer.step(), earlier.get(0), later.get(0)));
        }
    }
}
