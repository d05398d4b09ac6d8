package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.NeedsConstants;
import io.tilefuse.binder.value.Value;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.IndexSet;
import io.tilefuse.model.tree.Operands;

/** Computes scalars while a query is being bound, because the shape of its plan depends on them. */
record ScalarEvaluation(Binder binder) {
    Tile compute(Cell scalar) {
        if (!scalar.mayBeMissing() && scalar.values().stream().allMatch(Constant.class::isInstance)) {
            return new Tile(
                    Domain.POINT,
                    scalar.values().stream()
                            .map(value -> Channel.filled(value.type(), 1, ((Constant) value).bits()))
                            .toList());
        }
        IndexSet free =
                Operands.of(scalar.values()).free().union(scalar.anyMissing().free());
        if (!free.isEmpty()) {
            throw new NeedsConstants(free);
        }
        return binder.environment().evaluate(binder.planning().shown(BoundCells.scalar(scalar)));
    }

    Constant constant(Expr number) {
        return number instanceof Constant known
                ? known
                : new Constant(
                        number.type(), compute(Cell.of(number)).channel(0).get(0));
    }

    /** A real scalar that is not missing. The purpose names it in an error. */
    double number(Value value, String purpose) {
        BoundCells number = binder.cells(value);
        if (!number.isScalar() || !(number.type() instanceof Atom type)) {
            throw ErrorCode.BAD_OPERAND.error("%s must be a number, not %s", purpose, number.describe());
        }
        Channel computed = compute(number.cell()).channel(0);
        if (!computed.has(0)) {
            throw ErrorCode.BAD_OPERAND.error("%s is missing", purpose).advise("Give it a value with coalesce.");
        }
        return type.toDouble(computed.get(0));
    }
}
