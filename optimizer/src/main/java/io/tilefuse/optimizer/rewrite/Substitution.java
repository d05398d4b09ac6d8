package io.tilefuse.optimizer.rewrite;

import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tree.Apply;
import io.tilefuse.model.tree.Checked;
import io.tilefuse.model.tree.Condense;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.ExprVisitor;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.IndexSet;
import io.tilefuse.model.tree.Marray;
import io.tilefuse.model.tree.Operands;
import io.tilefuse.model.tree.Read;
import io.tilefuse.optimizer.analysis.Costs;
import io.tilefuse.optimizer.analysis.Integers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts trees in the place of indices.
 *
 * <p>When it is {@link #fusing}, it also replaces each read of an {@code marray} by that array's body at the
 * coordinates read. That one step pushes trims, slices, shifts and scales down to the stored arrays, fuses induced
 * operations, and makes a downscale compute only the cells that it samples. It works top down, so a chain of operators
 * takes linear time.
 */
public final class Substitution {
    /** A body that costs no more than this is computed again rather than kept for its next reader. */
    private static final int TRIVIAL_COST = 2;

    /** A node or an array, and what its free indices stand for. */
    private record Key(Object subject, List<Expr> values) {}

    private final Interner interner;
    private final boolean fuses;
    private final Integers integers = new Integers();
    private final Costs costs = new Costs();
    private final Map<Key, Expr> done = new HashMap<>();
    private final Map<Key, Marray> kept = new HashMap<>();

    private Substitution(Interner interner, boolean fuses) {
        this.interner = interner;
        this.fuses = fuses;
    }

    public static Substitution plain(Interner interner) {
        return new Substitution(interner, false);
    }

    public static Substitution fusing(Interner interner) {
        return new Substitution(interner, true);
    }

    /** The tree with each of the indices replaced by its value, all at once. */
    public Expr apply(Expr expr, List<Index> indices, List<? extends Expr> values) {
        return new Scope(Map.of()).inside(expr, indices, values);
    }

    private final class Scope implements ExprVisitor<Expr> {
        private final Map<Index, Expr> bindings;

        Scope(Map<Index, Expr> bindings) {
            this.bindings = bindings;
        }

        /** Substitutes in a body with more indices bound. Only what the body uses is carried along. */
        Expr inside(Expr body, List<Index> indices, List<? extends Expr> values) {
            Map<Index, Expr> more = new HashMap<>();
            for (Index index : body.free()) {
                if (bindings.containsKey(index)) {
                    more.put(index, index(index));
                }
            }
            for (int n = 0; n < indices.size(); n++) {
                more.put(indices.get(n), values.get(n));
            }
            return new Scope(more).apply(body);
        }

        Expr apply(Expr expr) {
            IndexSet free = expr.free();
            if (isUntouched(free)) {
                return expr;
            }
            Key key = key(expr, free);
            Expr result = done.get(key);
            if (result == null) {
                result = interner.share(expr.accept(this));
                done.put(key, result);
            }
            return result;
        }

        private boolean isUntouched(IndexSet free) {
            return !fuses && !free.meets(bindings.keySet());
        }

        private Key key(Object subject, IndexSet free) {
            List<Expr> values = new ArrayList<>(free.size());
            for (Index index : free) {
                values.add(index(index));
            }
            return new Key(subject, values);
        }

        @Override
        public Expr constant(Constant constant) {
            return constant;
        }

        @Override
        public Expr index(Index index) {
            return bindings.getOrDefault(index, index);
        }

        @Override
        public Expr apply(Apply apply) {
            return apply.with(apply.operands().map(this::apply));
        }

        @Override
        public Expr checked(Checked checked) {
            return checked.with(checked.operands().map(this::apply));
        }

        @Override
        public Expr condense(Condense condense) {
            List<Index> fresh = Index.over(Index.space(condense.over()));
            return new Condense(
                    condense.combiner(),
                    fresh,
                    condense.members(),
                    condense.operands().map(operand -> inside(operand, condense.over(), fresh)));
        }

        @Override
        public Expr read(Read read) {
            Operands coordinates = read.operands().map(this::apply);
            if (!(read.source() instanceof Marray array) || isUntouched(array.free())) {
                return read.with(coordinates);
            }
            if (fuses && isWorthFusing(array, coordinates)) {
                return inside(array.body(), array.axes(), coordinates);
            }
            Key key = key(array, array.free());
            Marray blocking = kept.get(key);
            if (blocking == null) {
                List<Index> fresh = Index.over(array.domain());
                blocking = Marray.blocking(fresh, inside(array.body(), array.axes(), fresh));
                kept.put(key, blocking);
            }
            return new Read(blocking, coordinates);
        }

        /** Not if each cell would be computed several times, as under a stencil, an upscale or a lookup. */
        private boolean isWorthFusing(Marray array, Operands coordinates) {
            if (array.blocking()) {
                return false;
            }
            if (coordinates.stream().allMatch(Index.class::isInstance) || costs.of(array.body()) <= TRIVIAL_COST) {
                return true;
            }
            IndexSet outer =
                    Operands.of(array.free().stream().map(this::index).toList()).free();
            double reads = 1;
            for (Index index : coordinates.free().without(outer)) {
                reads *= index.extent();
            }
            double cells = 1;
            for (int axis = 0; axis < coordinates.size(); axis++) {
                Interval range = integers.range(coordinates.get(axis));
                cells *= Math.min((double) array.axes().get(axis).extent(), (double) range.hi() - range.lo() + 1);
            }
            return reads < 2 * cells;
        }
    }
}
