package io.tilefuse.binder.cell;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Monoid;
import io.tilefuse.model.type.NullSet;
import java.util.List;

/** The most true cells in a row. A cell that is missing ends a run, and so does one of another group. */
public final class LongestRun {
    private LongestRun() {}

    /** Band by band. It is missing where all cells are. */
    public static Cell of(Aggregation aggregation, Cell cell) {
        Aggregation scan = aggregation.inScan();
        CondensedPoints points = scan.points();
        Atom length = points.space().cells() <= Integer.MAX_VALUE ? Atom.LONG : Atom.INT64;
        return cell.mapBands(band -> {
            if (band.type() != Atom.BOOL) {
                throw ErrorCode.BOOL_ARRAY_EXPECTED
                        .error("longest_run needs bool cells, not %s", band.type())
                        .advise("Give it a comparison, such as p < 1.");
            }
            Expr there = scan.has(band);
            Expr holds = Exprs.select(there, band.value(), Constant.FALSE);
            Expr goesOn = Exprs.and(holds, Exprs.not(points.beginsRun()));
            Expr one = Exprs.convert(holds, length);
            Expr longest = points.fold(new Runs(length), List.of(one, Exprs.convert(goesOn, length), one, goesOn))
                    .get(0);
            Lane lane = band.lane()
                    .with(longest)
                    .missingWhere(band.nullFill() ? Exprs.not(points.any(there)) : Constant.FALSE);
            return scan.finished(Cell.of(lane, NullSet.NONE), there);
        });
    }

    /** The state is the longest run, the one at the start, the one at the end, and whether those are one. */
    private record Runs(Atom length) implements Monoid {
        @Override
        public List<Constant> empty() {
            Constant none = Constant.zero(length);
            return List.of(none, none, none, Constant.TRUE);
        }

        @Override
        public List<Expr> merge(List<? extends Expr> earlier, List<? extends Expr> later) {
            Expr joined = Exprs.add(earlier.get(2), later.get(1));
            return List.of(
                    Exprs.max(Exprs.max(earlier.get(0), later.get(0)), joined),
                    Exprs.select(earlier.get(3), joined, earlier.get(1)),
                    Exprs.select(later.get(3), joined, later.get(2)),
                    Exprs.and(earlier.get(3), later.get(3)));
        }
    }
}
