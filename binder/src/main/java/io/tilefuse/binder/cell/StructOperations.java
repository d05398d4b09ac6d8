package io.tilefuse.binder.cell;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.model.ops.CellOp;
import io.tilefuse.model.ops.Typing;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.type.NullSet;
import java.util.List;

/** Operations on structs go band by band, but for comparisons, and for max and min of two structs. */
record StructOperations(Operations operations) {
    Cell apply(CellOp op, List<Cell> operands) {
        boolean allStructs = operands.stream().allMatch(Cell::isStruct);
        if (op.typing() == Typing.COMPARISON) {
            if (!allStructs && op != CellOp.EQUAL && op != CellOp.NOT_EQUAL) {
                throw ErrorCode.UNSUPPORTED_TYPES
                        .error("%s cannot compare a struct with a number", op)
                        .advise("Compare one band, as in a.0 " + op + " 5.");
            }
            return compare(op, operands);
        }
        Cell bandwise = Bandwise.map(op.toString(), operands, band -> operations.apply(op, band));
        if (allStructs && (op == CellOp.MAX || op == CellOp.MIN)) {
            // The bandwise result still gives the types, the holes, and the bands in which either side is null.
            Expr leftWins = compare(
                            op == CellOp.MAX ? CellOp.GREATER : CellOp.LESS,
                            operands.stream()
                                    .map(cell -> cell.withNulls(NullSet.NONE))
                                    .toList())
                    .value();
            return Bandwise.map(op.toString(), List.of(bandwise, operands.get(0), operands.get(1)), band -> {
                Expr hasNull = Exprs.or(band.get(1).isNull(), band.get(2).isNull());
                Expr picked =
                        Exprs.select(leftWins, band.get(1).value(), band.get(2).value());
                return Cell.of(
                        new Lane(Exprs.select(hasNull, band.get(0).value(), picked), bandwise.anyMissing()),
                        bandwise.nulls());
            });
        }
        return bandwise;
    }

    /** Lexicographic order, built from the last band to the first. */
    private Cell compare(CellOp op, List<Cell> operands) {
        List<List<Cell>> bands = Bandwise.pair(op.toString(), operands);
        Expr result = test(op, bands.get(bands.size() - 1));
        for (int n = bands.size() - 2; n >= 0; n--) {
            List<Cell> band = bands.get(n);
            result = switch (op) {
                case EQUAL -> Exprs.and(test(op, band), result);
                case NOT_EQUAL -> Exprs.or(test(op, band), result);
                case LESS, LESS_EQUAL -> Exprs.or(test(CellOp.LESS, band), Exprs.and(test(CellOp.EQUAL, band), result));
                default -> Exprs.or(test(CellOp.GREATER, band), Exprs.and(test(CellOp.EQUAL, band), result));
            };
        }
        return Cell.of(
                new Lane(
                        result,
                        Exprs.or(operands.get(0).anyMissing(), operands.get(1).anyMissing())),
                NullSet.NONE);
    }

    private Expr test(CellOp op, List<Cell> band) {
        return operations.apply(op, band).value();
    }
}
