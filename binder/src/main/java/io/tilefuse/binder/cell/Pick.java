package io.tilefuse.binder.cell;

import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.model.ops.Comparisons;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Monoid;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** The condensers that give one of the cells. Of equals it is the first. */
public enum Pick {
    FIRST,
    LAST,
    /** The one whose key is least. */
    LEAST,
    GREATEST;

    /** Band by band, among the cells that are there. */
    public Cell of(Aggregation aggregation, Cell cell) {
        return cell.mapBands(band -> {
            Expr there = band.type() instanceof Atom
                    ? aggregation.has(band)
                    : Exprs.not(band.settled().anyMissing());
            return picked(aggregation, band.mapLanes(lane -> lane.missingWhere(Constant.FALSE)), there, Constant.FALSE);
        });
    }

    /** A whole cell, among those whose keys are there. */
    public Cell by(Aggregation aggregation, Cell cell, Cell key) {
        CellFunctions.atom("the key of max_by or min_by", key);
        return picked(aggregation, cell, aggregation.has(key), key.value()).derivedFrom(List.of(key));
    }

    private Cell picked(Aggregation aggregation, Cell cell, Expr there, Expr key) {
        List<Expr> point = new ArrayList<>(List.of(there, key));
        for (Lane lane : cell.lanes()) {
            point.add(lane.value());
            point.add(lane.missing());
        }
        point.replaceAll(number -> number.canFail() && !number.equals(there)
                ? Exprs.select(there, number, Constant.zero(number.type()))
                : number);
        Aggregation scan = aggregation.inScan();
        Iterator<Expr> state = scan.points()
                .fold(new Picking(this, point.stream().map(Expr::type).toList()), point)
                .iterator();
        Expr found = state.next();
        Expr none = Exprs.not(there.equals(Constant.TRUE) ? scan.points().any(there) : found);
        state.next();
        Cell result = cell.mapLanes(lane -> {
            Expr value = state.next();
            Expr missing = state.next();
            return new Lane(value, lane.mayBeMissing() ? Exprs.or(none, missing) : none, lane.band());
        });
        return scan.finished(result, there);
    }

    /** The state is whether there is a cell, its key, and then whatever is carried along. */
    private record Picking(Pick pick, List<Atom> types) implements Monoid {
        @Override
        public List<Constant> empty() {
            return types.stream().map(Constant::zero).toList();
        }

        @Override
        public List<Expr> merge(List<? extends Expr> earlier, List<? extends Expr> later) {
            Expr isBetter = switch (pick) {
                case FIRST -> Constant.FALSE;
                case LAST -> Constant.TRUE;
                case LEAST -> Comparisons.less(later.get(1), earlier.get(1));
                case GREATEST -> Comparisons.less(earlier.get(1), later.get(1));
            };
            Expr takesLater = Exprs.and(later.get(0), Exprs.or(Exprs.not(earlier.get(0)), isBetter));
            return IntStream.range(0, types.size())
                    .mapToObj(n -> n == 0
                            ? Exprs.or(earlier.get(0), later.get(0))
                            : Exprs.select(takesLater, later.get(n), earlier.get(n)))
                    .toList();
        }
    }
}
