package io.tilefuse.model.tree;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import java.util.List;

/**
 * A COND that sends each value to the group that its key names, and so has one cell per group. The key is a {@code
 * long} from 0 to {@code groups - 1}. Neither it nor the value depends on any index but those of {@code over}.
 */
public record Tally(Reducer reducer, List<Index> over, int groups, Operands operands) implements Source {
    public Expr key() {
        return operands.get(0);
    }

    public Expr value() {
        return operands.get(1);
    }

    @Override
    public Atom type() {
        return value().type();
    }

    @Override
    public Domain domain() {
        return Domain.ofExtents(groups);
    }
}
