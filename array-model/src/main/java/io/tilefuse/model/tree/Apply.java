package io.tilefuse.model.tree;

import io.tilefuse.api.type.Atom;
import java.util.List;

/** A primitive operation. Make one through {@link Exprs}. */
public record Apply(Primitive primitive, Atom type, Operands operands) implements Expr {
    public Apply {
        Atom last = operands.get(operands.size() - 1).type();
        boolean typed = switch (primitive) {
            case CONVERT -> type != last && type != Atom.BOOL;
            case SELECT ->
                operands.get(0).type() == Atom.BOOL && operands.get(1).type() == last && type == last;
            default -> operands.get(0).type() == last && type == (primitive.isComparison() ? Atom.BOOL : last);
        };
        if (!typed || operands.size() != primitive.arity()) {
            throw new IllegalArgumentException(
                    primitive + " of " + operands.stream().map(Expr::type).toList() + " cannot give " + type);
        }
    }

    public Expr operand(int n) {
        return operands.get(n);
    }

    @Override
    public Expr with(List<Expr> others) {
        return Exprs.apply(primitive, type, Operands.of(others));
    }

    @Override
    public <R> R accept(ExprVisitor<R> visitor) {
        return visitor.apply(this);
    }
}
