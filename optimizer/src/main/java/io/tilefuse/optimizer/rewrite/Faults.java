package io.tilefuse.optimizer.rewrite;

import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Apply;
import io.tilefuse.model.tree.Checked;
import io.tilefuse.model.tree.Condense;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.ExprVisitor;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Marray;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Read;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Turns errors into values, so that nothing after this pass can fail or has to keep work under its guard.
 *
 * <p>Beside each tree it builds a second one, whose value is 0, or the number of an error that the first ran into. A
 * {@code select} passes on only the fault of the branch that it takes, and a read only that of the cell that it reads.
 * So which queries fail is settled here, by the query's meaning, and no rewrite, tiling or engine can change it. For a
 * tree with nothing that can fail the second tree is the constant 0.
 */
public final class Faults implements ExprVisitor<Expr> {
    public static final Constant NONE = Constant.zero(Atom.LONG);

    private final List<RasqlException> errors = new ArrayList<>();
    private final IdentityHashMap<Expr, Expr> known = new IdentityHashMap<>();

    /** The number of an error that any of the trees runs into. */
    public Expr ofAny(List<Expr> trees) {
        Expr fault = NONE;
        for (Expr tree : trees) {
            fault = either(fault, of(tree));
        }
        return fault;
    }

    /** The errors met so far. Fault number {@code n + 1} is the {@code n}th. */
    public List<RasqlException> errors() {
        return List.copyOf(errors);
    }

    /** The trees without their checks. */
    public List<Expr> unchecked(List<Expr> trees) {
        BottomUp strip = new BottomUp() {
            @Override
            protected Expr change(Expr node) {
                return node instanceof Checked checked ? checked.value() : node;
            }
        };
        return errors.isEmpty() ? trees : trees.stream().map(strip::apply).toList();
    }

    private Expr of(Expr expr) {
        Expr fault = expr.canFail() ? known.get(expr) : NONE;
        if (fault == null) {
            fault = expr.accept(this);
            known.put(expr, fault);
        }
        return fault;
    }

    private static Expr either(Expr a, Expr b) {
        if (a.equals(NONE) || a.equals(b)) {
            return b;
        }
        return b.equals(NONE) ? a : Exprs.max(a, b);
    }

    @Override
    public Expr constant(Constant constant) {
        return NONE;
    }

    @Override
    public Expr index(Index index) {
        return NONE;
    }

    @Override
    public Expr apply(Apply apply) {
        if (apply.primitive() != Primitive.SELECT) {
            return ofAny(apply.operands());
        }
        Expr condition = apply.operand(0);
        return either(of(condition), Exprs.select(condition, of(apply.operand(1)), of(apply.operand(2))));
    }

    @Override
    public Expr read(Read read) {
        Expr fault = ofAny(read.operands());
        if (read.source() instanceof Marray array && !of(array.body()).equals(NONE)) {
            return either(fault, new Read(array.with(of(array.body())), read.operands()));
        }
        return fault;
    }

    @Override
    public Expr condense(Condense condense) {
        Expr fault = ofAny(condense.values());
        return fault.equals(NONE)
                ? NONE
                :
                // A group without members gives the least long.
                Exprs.max(NONE, condense.greatest(fault));
    }

    @Override
    public Expr checked(Checked checked) {
        Expr earlier = ofAny(checked.operands());
        errors.add(checked.error());
        Expr own = Exprs.select(checked.fails(), new Constant(Atom.LONG, errors.size()), NONE);
        return earlier.equals(NONE) ? own : Exprs.select(Exprs.isZero(earlier), own, earlier);
    }
}
