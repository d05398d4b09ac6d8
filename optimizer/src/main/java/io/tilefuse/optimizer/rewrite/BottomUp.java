package io.tilefuse.optimizer.rewrite;

import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Marray;
import io.tilefuse.model.tree.Operands;
import io.tilefuse.model.tree.Read;
import io.tilefuse.model.tree.Source;
import io.tilefuse.model.tree.Tally;
import java.util.IdentityHashMap;

/** A pass that changes each node once, after its operands and the bodies of the arrays that it reads. */
public abstract class BottomUp {
    private final IdentityHashMap<Expr, Expr> done = new IdentityHashMap<>();

    /** What a node becomes. Everything below it has been changed already. */
    protected abstract Expr change(Expr node);

    public final Expr apply(Expr expr) {
        Expr result = done.get(expr);
        if (result == null) {
            Operands operands = expr.operands().map(this::apply);
            Expr rebuilt = expr instanceof Read read ? new Read(inside(read.source()), operands) : expr.with(operands);
            Expr node = rebuilt.equals(expr) ? expr : rebuilt;
            // Logic on a constant can settle into one of the operands, and those are finished.
            result = done.containsKey(node) ? node : change(node);
            done.put(expr, result);
            done.put(result, result);
        }
        return result;
    }

    private Source inside(Source source) {
        if (source instanceof Marray array) {
            return array.with(apply(array.body()));
        }
        if (source instanceof Tally tally) {
            return new Tally(
                    tally.reducer(),
                    tally.over(),
                    tally.groups(),
                    tally.operands().map(this::apply));
        }
        return source;
    }
}
