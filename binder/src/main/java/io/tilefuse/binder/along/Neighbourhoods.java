package io.tilefuse.binder.along;

import io.tilefuse.binder.cell.CondensedMeaning;
import io.tilefuse.binder.cell.CondensedPoints;
import io.tilefuse.binder.cell.Quorum;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Span;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Index;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What a condenser's clauses say: the axes of its result, and which cells of its operands make each cell of that. */
public interface Neighbourhoods {
    /**
     * The cells of one result.
     *
     * @param offsets of the cell at each of the points, in the operands
     * @param inside whether those lie within the operands
     * @param fullSize how many cells there would be if none were lacking, as a double
     * @param unlessTold the quorum of a condenser that names none
     */
    record Neighbourhood(
            CondensedPoints points,
            List<Expr> offsets,
            Expr inside,
            Supplier<Expr> fullSize,
            Optional<Quorum> unlessTold) {
        public Cell of(BoundCells operand) {
            return Shifts.within(operand.at(offsets), operand.isScalar() ? Constant.TRUE : inside);
        }
    }

    List<Span> axes();

    Neighbourhood at(List<Index> place);

    CondensedMeaning meaning(String method);

    /** Whether the result has to be computed as it stands, so that the offsets of its groups stay indices. */
    default boolean isBlocking() {
        return false;
    }
}
