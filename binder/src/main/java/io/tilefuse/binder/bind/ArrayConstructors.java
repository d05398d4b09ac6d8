package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.cell.Aggregation;
import io.tilefuse.binder.cell.CondensedPoints;
import io.tilefuse.binder.cell.Condenser;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.NeedsConstants;
import io.tilefuse.binder.value.Span;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.type.NullSet;
import io.tilefuse.optimizer.rewrite.Interner;
import io.tilefuse.optimizer.rewrite.Substitution;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The two constructors, {@code marray} and {@code condense}. */
record ArrayConstructors(Binder binder) {
    /** Each array that is bound apart adds a branch to one kernel. */
    private static final int MOST_ARRAYS_BOUND_APART = 1000;

    BoundCells marray(Expression.Marray marray) {
        Iteration loop = Iteration.over(binder, marray.variables(), true);
        Expr beyond = Exprs.not(loop.reaches());
        Cell scalar = loop.scalars(inner -> inner.scalar(marray.body())).withNulls(NullSet.NONE);
        Cell body = scalar.mapLanes(lane -> scalar.nullFill() ? lane.alsoMissing(beyond) : lane.missingWhere(beyond));
        BoundCells cells = new BoundCells(
                loop.axes(), loop.indices(), binder.indexing().unlessBackwards(loop.axes(), body, marray.position()));
        return BoundCells.tabulate(loop.axes(), cells::at);
    }

    BoundCells condense(Expression.Condense condense) {
        Iteration loop = Iteration.over(binder, condense.variables(), false);
        BoundCells result = loop.either(() -> together(condense, loop), points -> apart(condense, loop, points));
        return result.with(binder.indexing().unlessBackwards(loop.axes(), result.cell(), condense.position()));
    }

    private BoundCells together(Expression.Condense condense, Iteration loop) {
        Binder inner = loop.binder();
        Expr filter = condense.filter().map(inner::truth).orElse(Constant.TRUE);
        BoundCells body = inner.cells(condense.body());
        List<Span> axes = body.axes().stream()
                .map(axis -> atFirstPoint(axis, loop.indices()))
                .toList();
        Expr passes = filter instanceof Constant
                ? Exprs.and(loop.reaches(), filter)
                : Exprs.select(loop.reaches(), filter, Constant.FALSE);
        return aggregate(condense, loop.indices(), passes, axes, body::at);
    }

    /** An array-valued body may move with the iterator. The result lies where the body does at the first point. */
    private Span atFirstPoint(Span axis, List<Index> over) {
        if (!axis.hasFixedLength()) {
            throw new NeedsConstants(axis.count().free());
        }
        Expr lo = Substitution.plain(new Interner())
                .apply(axis.lo(), over, Collections.nCopies(over.size(), Constant.index(0)));
        return axis.startingAt(binder.indexing().simplified(lo));
    }

    private BoundCells apart(Expression.Condense condense, Iteration loop, Stream<Binder> points) {
        List<Binder> all = points.toList();
        List<Binder> passing = all.stream()
                .filter(inner -> condense.filter()
                        .map(filter ->
                                inner.evaluation().constant(inner.truth(filter)).equals(Constant.TRUE))
                        .orElse(true))
                .toList();
        List<BoundCells> bodies = (passing.isEmpty() ? all.subList(0, 1) : passing)
                .stream().map(inner -> inner.cells(condense.body())).toList();
        List<Index> over = List.of(new Index(bodies.size()));
        Expr passes = passing.isEmpty() ? Constant.FALSE : Constant.TRUE;
        if (bodies.stream().allMatch(BoundCells::isScalar)) {
            return aggregate(
                    condense,
                    over,
                    passes,
                    List.of(),
                    offsets -> loop.table(bodies.stream().map(BoundCells::cell), over));
        }
        if (bodies.size() > MOST_ARRAYS_BOUND_APART) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "at most %d arrays of differing shapes can be condensed", MOST_ARRAYS_BOUND_APART);
        }
        bodies.forEach(body -> Iteration.requireSameType(bodies.get(0).cell(), body.cell()));
        return aggregate(condense, over, passes, new AxisPairing(binder, "condense").axes(bodies), offsets -> {
            Cell cell = bodies.get(0).at(offsets);
            for (int n = 1; n < bodies.size(); n++) {
                cell = bodies.get(n)
                        .at(offsets)
                        .when(Exprs.within(Domain.ofExtents(1).movedTo(new long[] {n}), over), cell);
            }
            return cell;
        });
    }

    private BoundCells aggregate(
            Expression.Condense condense,
            List<Index> over,
            Expr passes,
            List<Span> axes,
            Function<List<Index>, Cell> bodyAt) {
        Aggregation aggregation = new Aggregation(
                CondensedPoints.all(over), passes, axes.isEmpty() && !binder.insideMarray(), condense.position());
        return BoundCells.tabulate(axes, offsets -> {
            Cell body = bodyAt.apply(offsets);
            Cell result = aggregation.apply(Condenser.ofOperator(condense.operator()), body);
            return axes.isEmpty() ? result : result.withNulls(body.nulls());
        });
    }
}
