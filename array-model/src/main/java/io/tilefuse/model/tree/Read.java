package io.tilefuse.model.tree;

import io.tilefuse.api.type.Atom;
import java.util.List;

/** The cell of a source at the {@code int64} coordinates that the operands give, one for each of its axes. */
public record Read(Source source, Operands operands) implements Expr {
    public Read {
        if (operands.size() != source.domain().dimension()) {
            throw new IllegalArgumentException(operands.size() + " coordinates for " + source.domain());
        }
    }

    public static Read of(Source source, List<? extends Expr> coordinates) {
        return new Read(source, Operands.of(coordinates));
    }

    @Override
    public Atom type() {
        return source.type();
    }

    @Override
    public Expr with(List<Expr> coordinates) {
        return of(source, coordinates);
    }

    @Override
    public boolean canFail() {
        return operands.canFail()
                || (source instanceof Marray array && array.operands().canFail());
    }

    @Override
    public IndexSet free() {
        return operands.free().union(source.free());
    }

    @Override
    public <R> R accept(ExprVisitor<R> visitor) {
        return visitor.read(this);
    }
}
