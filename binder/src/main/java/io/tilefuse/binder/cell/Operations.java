package io.tilefuse.binder.cell;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.ops.ArithmeticFormulas;
import io.tilefuse.model.ops.Casts;
import io.tilefuse.model.ops.CellOp;
import io.tilefuse.model.ops.Overflow;
import io.tilefuse.model.tree.Checked;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.type.NullSet;
import java.util.List;

/** Applies a {@link CellOp} to whole cells. */
public final class Operations {
    private final Position position;

    /** An error that shows only when the query runs will point at the position. */
    public Operations(Position position) {
        this.position = position;
    }

    public Cell apply(CellOp op, Cell... operands) {
        return apply(op, List.of(operands));
    }

    public Cell apply(CellOp op, List<Cell> operands) {
        return onBands(
                        op,
                        MissingCells.passesNanOn(op)
                                ? operands
                                : operands.stream().map(Cell::settled).toList())
                .derivedFrom(operands);
    }

    private Cell onBands(CellOp op, List<Cell> operands) {
        if (operands.stream().anyMatch(Cell::isStruct)) {
            return new StructOperations(this).apply(op, operands);
        }
        Expr missing = operands.stream().map(Cell::anyMissing).reduce(Constant.FALSE, Exprs::or);
        NullSet nulls = op.typing().isTest() ? NullSet.NONE : nullsOf(operands);
        if (operands.stream().anyMatch(operand -> operand.type() instanceof ComplexType)) {
            return new ComplexOperations(this)
                    .apply(op, operands)
                    .mapLanes(lane -> new Lane(lane.value(), missing))
                    .withNulls(nulls);
        }
        if ((op == CellOp.AND || op == CellOp.OR)
                && operands.stream().anyMatch(Cell::nullFill)
                && operands.stream()
                        .allMatch(operand ->
                                operand.type() == Atom.BOOL && operand.nulls().isEmpty())) {
            return Cell.of(
                    MissingCells.logic(
                            op, operands.get(0).lane(), operands.get(1).lane()),
                    nulls);
        }
        Band band = OperationMeaning.of(op, operands.stream().map(Cell::lane).toList());
        return Cell.of(new Lane(withNulls(op, operands), missing, band), nulls);
    }

    /** A null operand makes a test false, and is itself the result of anything else. The left one comes first. */
    private Expr withNulls(CellOp op, List<Cell> operands) {
        Expr[] values = operands.stream().map(Cell::value).toArray(Expr[]::new);
        Expr result = located(mayWrap(operands) ? op.apply(values) : Overflow.refused(op, values));
        if (op == CellOp.EQUAL
                && operands.stream().anyMatch(operand -> operand.value().type().isFloating())) {
            return result;
        }
        for (int n = operands.size() - 1; n >= 0; n--) {
            Cell operand = operands.get(n);
            if (!operand.nulls().isEmpty()) {
                Expr instead = op.typing().isTest() ? Constant.FALSE : Casts.cast(operand.value(), result.type());
                result = Exprs.select(operand.isNull(), instead, result);
            }
        }
        return result;
    }

    /** Integers wrap as rasdaman's do, unless one of them comes from an imported array. */
    static boolean mayWrap(List<Cell> operands) {
        return operands.stream().noneMatch(Cell::nullFill);
    }

    Expr numbers(CellOp op, Expr... operands) {
        return located(op.apply(operands));
    }

    Expr located(Expr value) {
        return value instanceof Checked checked
                ? Checked.of(checked.fails(), checked.error().at(position), located(checked.value()))
                : value;
    }

    public static NullSet nullsOf(List<Cell> cells) {
        NullSet all = NullSet.NONE;
        for (Cell cell : cells) {
            all = cell.nulls().isEmpty() ? all : all.union(cell.nulls());
        }
        return all;
    }

    /** Gives a 64-bit integer the 32-bit type that rasdaman would have given it. It is an error if it does not fit. */
    public Cell narrowed(Cell cell) {
        return cell.mapBands(band -> {
            if (!(band.type() instanceof Atom type) || !ArithmeticFormulas.is64Bits(type)) {
                return band;
            }
            Atom narrow = Atom.integer(Integer.BYTES, type.isSigned());
            RasqlException error = ErrorCode.OVERFLOW
                    .error("a sum or count does not fit %s", narrow)
                    .advise("Cast it to double, or cast the array beside it to " + type + ".")
                    .at(position);
            return Cell.of(band.lane().with(Casts.narrow(band.value(), narrow, error)), band.nulls());
        });
    }
}
