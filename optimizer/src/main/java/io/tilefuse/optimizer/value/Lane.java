package io.tilefuse.optimizer.value;

import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import java.util.function.UnaryOperator;

/** One channel of a cell: its number, and a bool that is true in a hole, where the number means nothing. */
public record Lane(Expr value, Expr missing) {
    public static Lane of(Expr value) {
        return new Lane(value, Constant.FALSE);
    }

    public boolean mayBeMissing() {
        return !missing.equals(Constant.FALSE);
    }

    public Expr orElse(Expr substitute) {
        return Exprs.select(missing, substitute, value);
    }

    public Lane map(UnaryOperator<Expr> function) {
        return new Lane(function.apply(value), function.apply(missing));
    }

    public Lane with(Expr otherValue) {
        return new Lane(otherValue, missing);
    }

    public static Lane select(Expr condition, Lane then, Lane otherwise) {
        return new Lane(
                Exprs.select(condition, then.value, otherwise.value),
                Exprs.select(condition, then.missing, otherwise.missing));
    }
}
