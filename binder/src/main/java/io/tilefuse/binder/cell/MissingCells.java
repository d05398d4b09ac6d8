package io.tilefuse.binder.cell;

import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.model.axes.Nodata;
import io.tilefuse.model.ops.Casts;
import io.tilefuse.model.ops.CellOp;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.List;

/** The rules for arrays whose fill value is null, where they go beyond those for holes. */
public final class MissingCells {
    private MissingCells() {}

    /** Whether an operation gives NaN for every operand that is NaN, so that the test for one can wait. */
    static boolean passesNanOn(CellOp op) {
        return switch (op.typing()) {
            case WIDENING, SIGNED_WIDENING, FLOATING, SOME_FLOATING -> op != CellOp.POW;
            default -> false;
        };
    }

    /** Three-valued logic: a side that settles the result makes the other one needless. */
    static Lane logic(CellOp op, Lane a, Lane b) {
        Constant neutral = op == CellOp.AND ? Constant.TRUE : Constant.FALSE;
        Expr value = op.apply(a.orElse(neutral), b.orElse(neutral));
        Expr unsettled = op == CellOp.AND ? value : Exprs.not(value);
        return new Lane(value, Exprs.and(Exprs.or(a.missing(), b.missing()), unsettled));
    }

    /** Band by band, the first of the cells that is not null. */
    public static Cell coalesce(List<Cell> cells) {
        return Bandwise.map("coalesce", cells.stream().map(Cell::settled).toList(), band -> {
            List<Cell> alike = CellFunctions.widened("coalesce", band);
            Cell result = alike.get(alike.size() - 1);
            for (int n = alike.size() - 2; n >= 0; n--) {
                Expr absent = band.get(n).type() instanceof Atom
                        ? CellFunctions.isNull(band.get(n)).value()
                        : band.get(n).anyMissing();
                Cell present = alike.get(n).mapLanes(lane -> lane.missingWhere(Constant.FALSE));
                result = present.when(Exprs.not(absent), result);
            }
            return result.withNulls(NullSet.NONE);
        });
    }

    /** The cell in the type of the marks, and with a mark in the place of each missing value. */
    public static Cell marked(Cell cell, Nodata nodata) {
        List<Atom> types = nodata.type().channels();
        List<Expr> values = new ArrayList<>();
        for (Lane lane : cell.lanes()) {
            Constant mark =
                    new Constant(types.get(values.size()), nodata.marks().get(values.size()));
            Lane known = mark.type().isFloating() && Double.isNaN(mark.toDouble())
                    ? lane
                    : lane.alsoMissing(Exprs.isNan(lane.value()));
            values.add(Exprs.select(known.missing(), mark, Casts.cast(lane.value(), mark.type())));
        }
        return Cell.of(nodata.type(), values);
    }
}
