package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.locate.DateGroups;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.LookupTables;
import io.tilefuse.binder.value.Span;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.axes.CellMethods;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** {@code expand(groups, like)}: each date of the second array gets the cells of its group in the first. */
record Expansion(Binder binder, Expression.Call call) {
    BoundCells expand() {
        BoundCells groups = binder.array(call.arguments().get(0));
        BoundCells like = binder.array(call.arguments().get(1));
        Span time = like.axes()
                .get(Binder.at(call.arguments().get(1).position(), () -> CondenserClauses.timeAxis(like, Set.of())));
        List<Integer> candidates = IntStream.range(0, groups.dimension())
                .filter(n -> DateGroups.standsForDates(groups.axes().get(n).meaning()))
                .boxed()
                .toList();
        if (candidates.size() != 1) {
            throw ErrorCode.NO_COORDINATES
                    .error("expand needs an array with one axis of periods or of a part of the date")
                    .advise("Its axes are " + String.join(", ", groups.names())
                            + ". Make one with a condenser's clause every or by.");
        }
        int axis = candidates.get(0);
        long[] offsets = DateGroups.offsets(
                groups.axes().get(axis).meaning(), time.meaning().times().orElseThrow());
        long[] readable =
                LongStream.of(offsets).map(offset -> Math.max(0, offset)).toArray();
        // The methods were those of the groups' steps, and say nothing true of the dates'.
        BoundCells repeated = groups.with(
                        groups.cell().mapLanes(lane -> lane.meaning(CellMethods.NONE.describe(lane.band()))))
                .through(axis, time, index -> LookupTables.offset(readable, index));
        if (Arrays.equals(offsets, readable)) {
            return repeated;
        }
        Expr lacksGroup = Exprs.less(
                LookupTables.read(Atom.INT64, offsets, repeated.indices().get(axis)), Constant.index(0));
        return repeated.with(
                repeated.cell().mapLanes(lane -> lane.alsoMissing(lacksGroup)).derivedFrom(List.of(Cell.MISSING)));
    }
}
