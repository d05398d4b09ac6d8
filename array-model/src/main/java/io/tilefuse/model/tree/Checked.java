package io.tilefuse.model.tree;

import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import java.util.List;

/**
 * A value that is an error where a condition holds. The error is raised only if the query's result needs that value:
 * not from a branch that is not taken, nor from a cell that is trimmed away.
 */
public record Checked(RasqlException error, Operands operands) implements Expr {
    public static Expr of(Expr fails, RasqlException error, Expr value) {
        return fails.equals(Constant.FALSE) ? value : new Checked(error, Operands.of(fails, value));
    }

    public Expr fails() {
        return operands.get(0);
    }

    public Expr value() {
        return operands.get(1);
    }

    @Override
    public boolean canFail() {
        return true;
    }

    @Override
    public Atom type() {
        return value().type();
    }

    @Override
    public Expr with(List<Expr> others) {
        return of(others.get(0), error, others.get(1));
    }

    @Override
    public <R> R accept(ExprVisitor<R> visitor) {
        return visitor.checked(this);
    }
}
