package io.tilefuse.optimizer.analysis;

import io.tilefuse.model.tree.Apply;
import io.tilefuse.model.tree.Checked;
import io.tilefuse.model.tree.Condense;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.ExprVisitor;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Marray;
import io.tilefuse.model.tree.Read;
import java.util.IdentityHashMap;

/** Roughly how many simple operations one value of a tree takes. Shared nodes count once for each use. */
public final class Costs implements ExprVisitor<Integer> {
    private static final int LIBRARY_FUNCTION = 16;
    private static final int MOST = 1 << 20;

    private final IdentityHashMap<Expr, Integer> known = new IdentityHashMap<>();

    public int of(Expr expr) {
        Integer cost = known.get(expr);
        if (cost == null) {
            cost = Math.min(MOST, expr.accept(this));
            known.put(expr, cost);
        }
        return cost;
    }

    @Override
    public Integer constant(Constant constant) {
        return 0;
    }

    @Override
    public Integer index(Index index) {
        return 0;
    }

    @Override
    public Integer apply(Apply apply) {
        int cost = switch (apply.primitive()) {
            case CONVERT -> 0;
            case SQRT, EXP, LN, LOG10, SIN, COS, TAN, SINH, COSH, TANH, ASIN, ACOS, ATAN, ATAN2, POW ->
                LIBRARY_FUNCTION;
            default -> 1;
        };
        for (Expr operand : apply.operands()) {
            cost += of(operand);
        }
        return cost;
    }

    @Override
    public Integer read(Read read) {
        return read.source() instanceof Marray array && !array.blocking() ? of(array.body()) : 0;
    }

    @Override
    public Integer condense(Condense condense) {
        return (int) Math.min(MOST, Index.space(condense.over()).cells()) * Math.min(1000, 1 + of(condense.body()));
    }

    @Override
    public Integer checked(Checked checked) {
        return of(checked.value());
    }
}
