package io.tilefuse.optimizer.rewrite;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tree.Apply;
import io.tilefuse.model.tree.Condense;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Operands;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Read;
import io.tilefuse.model.tree.Tally;
import io.tilefuse.optimizer.analysis.Integers;
import java.util.List;
import java.util.Optional;

/**
 * Turns one scan for each value into one scan for all: {@code marray v values count_cells(a = v[0])} is a histogram.
 *
 * <p>It looks for a test {@code key = wanted} that is the body's only use of the indices outside the condenser, and
 * without which the body adds nothing. The condenser then equals the cell {@code wanted} of a {@link Tally} by {@code
 * key}. Nothing here is particular to counts, so sums, means and extremes per class take one scan too.
 */
record CondenseByGroups(Integers integers, Rule folding) implements Rule {
    private static final int MOST_GROUPS = 1 << 20;

    /** Keys with no more values than this all get a group, which spares the kernel a test. */
    private static final int FEW_KEYS = 1 << 12;

    @Override
    public Optional<Expr> apply(Expr expr) {
        if (!(expr instanceof Condense condense)
                || !condense.isPlain()
                || condense.free().isEmpty()) {
            return Optional.empty();
        }
        return findTest(condense.body(), condense).flatMap(test -> {
            Constant neutral = new Constant(expr.type(), condense.reducer().neutral(expr.type()));
            Expr value = assuming(condense.body(), test, Constant.TRUE);
            if (value.free().meets(condense.free())
                    || !assuming(condense.body(), test, Constant.FALSE).equals(neutral)) {
                return Optional.empty();
            }
            int keySide = test.operand(0).free().meets(condense.free()) ? 1 : 0;
            return tally(condense, test.operand(keySide), test.operand(1 - keySide), value, neutral);
        });
    }

    /** Follows the outer indices down to the equality that they enter by. */
    private static Optional<Apply> findTest(Expr body, Condense condense) {
        Expr node = body;
        while (node instanceof Apply apply) {
            List<Expr> outer = apply.operands().stream()
                    .filter(operand -> operand.free().meets(condense.free()))
                    .toList();
            if (outer.isEmpty()) {
                break;
            }
            node = outer.get(0);
            if (apply.primitive() == Primitive.EQUAL
                    && outer.size() == 1
                    && !node.free().meets(condense.over())) {
                return Optional.of(apply);
            }
        }
        return Optional.empty();
    }

    private Expr assuming(Expr body, Apply test, Constant outcome) {
        BottomUp pass = new BottomUp() {
            @Override
            protected Expr change(Expr node) {
                return node.equals(test) ? outcome : folding.apply(node).orElse(node);
            }
        };
        return pass.apply(body);
    }

    private Optional<Expr> tally(Condense condense, Expr key, Expr wanted, Expr value, Constant neutral) {
        Expr whole = key.type().isFloating()
                ? Exprs.match(wanted, Primitive.CONVERT)
                        .map(widened -> widened.operand(0))
                        .orElse(wanted)
                : wanted;
        if (whole.type().isFloating()
                || !key.type().holds(whole.type())
                || !isFew(integers.range(whole), MOST_GROUPS)) {
            return Optional.empty();
        }
        boolean allKeys = !key.type().isFloating() && isFew(integers.range(key), FEW_KEYS);
        Interval kept = integers.range(allKeys ? key : whole);
        int groups = (int) kept.extent();
        Expr group = Exprs.convert(
                kept.lo() == 0 ? key : Exprs.subtract(Exprs.convert(key, Atom.INT64), Constant.index(kept.lo())),
                Atom.LONG);
        if (!allKeys) {
            group = Exprs.select(isAmong(key, kept), group, Constant.of(Atom.LONG, groups));
        }
        Tally tally = new Tally(
                condense.reducer(), condense.over(), allKeys ? groups : groups + 1, Operands.of(group, value));
        List<Expr> place = List.of(Exprs.subtract(Exprs.convert(whole, Atom.INT64), Constant.index(kept.lo())));
        return Optional.of(Exprs.select(Exprs.within(Domain.ofExtents(groups), place), Read.of(tally, place), neutral));
    }

    private static boolean isFew(Interval range, int most) {
        return range.isBounded() && range.extent() <= most;
    }

    private static Expr isAmong(Expr key, Interval wanted) {
        Expr lo = Exprs.convert(Constant.index(wanted.lo()), key.type());
        Expr hi = Exprs.convert(Constant.index(wanted.hi()), key.type());
        Expr within = Exprs.and(Exprs.lessOrEqual(lo, key), Exprs.lessOrEqual(key, hi));
        return key.type().isFloating()
                ? Exprs.and(within, Exprs.equal(key, Exprs.apply(Primitive.FLOOR, key)))
                : within;
    }
}
