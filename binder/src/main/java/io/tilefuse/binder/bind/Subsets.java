package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.binder.value.MeshFlow;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.binder.value.Span;
import io.tilefuse.binder.value.Value;
import io.tilefuse.grammar.syntax.AxisSelection;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Checked;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Trims, slices and point reads, by position or by axis name; and picking an item out of a domain or an iterator. */
record Subsets(Binder binder, Position position) {
    private static final Value WHOLE_AXIS = new Value.Bounds(Optional.empty(), Optional.empty());

    Value positional(Expression source, Expression selector) {
        Expression only =
                selector instanceof Expression.Brackets list && list.items().size() == 1
                        ? list.items().get(0)
                        : selector;
        Value whole = binder.bind(source);
        if (source instanceof Expression.Call sdom
                && sdom.function().equals("sdom")
                && only instanceof Expression.Name name
                && !binder.knows(name.name())) {
            BoundCells array = binder.cells(sdom.arguments().get(0));
            return Indexing.items(whole)
                    .get(Indexing.axis(array, name.name(), name.position(), ErrorCode.UNKNOWN_AXIS));
        }
        if (whole instanceof BoundCells array
                && array.hasCoordinates()
                && selector instanceof Expression.Brackets list
                && list.items().size() == array.dimension()) {
            List<Value> items = IntStream.range(0, array.dimension())
                    .mapToObj(n -> index(array.axes().get(n), list.items().get(n)))
                    .toList();
            return positional(whole, items.size() == 1 ? items.get(0) : new Value.Tuple(items));
        }
        PointSums points = new PointSums(binder, whole instanceof BoundCells array ? array.dimension() : 0);
        return positional(
                whole, points.dimension() > 1 && points.isSum(only) ? points.bind(only) : binder.bind(selector));
    }

    Value positional(Value source, Value selector) {
        if (source instanceof Value.Tuple || source instanceof Value.Cursor || source instanceof Value.Bounds) {
            return item(Indexing.items(source), selector);
        }
        BoundCells array = binder.cells(source);
        if (array.isScalar()) {
            throw ErrorCode.ARRAY_EXPECTED.error("only an array has subsets, not %s", array.describe());
        }
        boolean firstOfIterator = selector instanceof Value.Cursor && array.dimension() == 1;
        return subset(array, firstOfIterator ? List.of(selector) : Indexing.items(selector));
    }

    private Value item(List<Value> items, Value selector) {
        long n = Offsets.known(binder.indexing().of(selector));
        if (n < 0 || n >= items.size()) {
            throw ErrorCode.NO_SUCH_INTERVAL
                    .error("there is no axis %d", n)
                    .advise("Axes count from 0 to " + (items.size() - 1) + ".");
        }
        return items.get((int) n);
    }

    Value named(BoundCells array, List<AxisSelection> selections) {
        List<Value> items = new ArrayList<>(Collections.nCopies(array.dimension(), WHOLE_AXIS));
        Set<Integer> taken = new HashSet<>();
        if (selections.size() > array.dimension()) {
            throw ErrorCode.TOO_MANY_AXES.error(
                    "the subset names %d axes, but the array is %d-D", selections.size(), array.dimension());
        }
        for (AxisSelection selection : selections) {
            int axis = Indexing.axis(array, selection.axis(), selection.position(), ErrorCode.UNKNOWN_AXIS);
            if (!taken.add(axis)) {
                throw ErrorCode.REPEATED_AXIS
                        .error("the axis %s is named twice", selection.axis())
                        .at(selection.position());
            }
            items.set(axis, index(array.axes().get(axis), selection.selection()));
        }
        if (array.hasCoordinates() && items.stream().allMatch(Subsets::isPlainNumber)) {
            // Outside the domain a point is null, which would hide that c[lat(52)] takes an index.
            List<Span> point = items.stream()
                    .map(item -> Span.of(binder.indexing().of(item), 1))
                    .toList();
            boundsCheck(
                    array, point, offsets(array, point.stream().map(Span::lo).toList()));
        }
        return subset(array, items);
    }

    private static boolean isPlainNumber(Value item) {
        return item instanceof BoundCells number
                && number.isScalar()
                && number.cell().value() instanceof Constant
                && !number.cell().mayBeMissing();
    }

    /** What is selected on one axis. If that has coordinates, then what cannot be an index was likely meant for one. */
    private Value index(Span axis, Expression written) {
        try {
            Value item = binder.bind(written);
            if (axis.coordinates().isPresent()
                    && (item instanceof Value.Text
                            || (item instanceof BoundCells number
                                    && number.isScalar()
                                    && number.type() instanceof Atom type
                                    && type.isFloating()))) {
                return BoundCells.scalar(binder.indexing().of(item)); // which refuses both
            }
            return item;
        } catch (RasqlException mistake) {
            boolean isNoIndex = mistake.number() == ErrorCode.INTEGER_EXPECTED.number()
                    || mistake.number() == ErrorCode.BAD_INTERVAL.number();
            throw isNoIndex && axis.coordinates().isPresent()
                    ? mistake.advise(SelAdvice.forIndex(axis, SelAdvice.written(written)))
                    : mistake;
        }
    }

    private BoundCells subset(BoundCells array, List<Value> items) {
        if (items.size() != array.dimension()) {
            throw ErrorCode.WRONG_DIMENSION
                    .error(
                            "the subset is %d-D, but the array %s is %d-D",
                            items.size(), array.shape(), array.dimension())
                    .advise("Give each axis an index or an interval; *:* takes all of it."
                            + (array.hasCoordinates() ? " To select by coordinates, write sel(a, axis(value))." : ""));
        }
        if (items.stream().noneMatch(Value.Bounds.class::isInstance)) {
            return BoundCells.scalar(lookUp(array, items));
        }
        List<Span> wanted = IntStream.range(0, items.size())
                .mapToObj(n -> wanted(array.axes().get(n), items.get(n)))
                .toList();
        List<Integer> kept = IntStream.range(0, items.size())
                .filter(n -> items.get(n) instanceof Value.Bounds)
                .boxed()
                .toList();
        List<Expr> starts = offsets(array, wanted.stream().map(Span::lo).toList());
        UnaryOperator<Expr> checked = boundsCheck(array, wanted, starts);
        List<Span> axes = new ArrayList<>(
                kept.stream().map(n -> array.axes().get(n).over(wanted.get(n))).toList());
        IntStream.range(0, items.size())
                .filter(n -> !kept.contains(n))
                .forEach(n -> axes.replaceAll(
                        axis -> MeshFlow.besideSlice(axis, array.axes().get(n), starts.get(n))));
        return BoundCells.tabulate(axes, indices -> {
            List<Expr> offsets = new ArrayList<>(starts);
            Expr beyond = Constant.FALSE;
            for (int n = 0; n < kept.size(); n++) {
                int axis = kept.get(n);
                offsets.set(axis, Offsets.plus(indices.get(n), starts.get(axis)));
                beyond = Exprs.or(beyond, Exprs.not(wanted.get(axis).reaches(indices.get(n))));
            }
            Expr pastTheEnd = beyond;
            Cell cell = array.at(offsets).mapLanes(lane -> {
                Lane trimmed = lane.alsoMissing(pastTheEnd);
                return trimmed.mayBeMissing()
                        ? trimmed.map(checked)
                        : trimmed.map(checked).missingWhere(Constant.FALSE);
            });
            return binder.indexing().unlessBackwards(wanted, cell, position);
        });
    }

    private Span wanted(Span axis, Value item) {
        Indexing indexing = binder.indexing();
        if (!(item instanceof Value.Bounds bounds)) {
            return Span.of(indexing.of(item), 1);
        }
        Expr lo = bounds.lo().orElse(axis.lo());
        Expr hi = bounds.hi().orElse(axis.hi());
        if ((bounds.lo().isEmpty() || bounds.hi().isEmpty())
                && indexing.atMost(lo, hi).equals(Constant.FALSE)) {
            // 500:* past the end of the axis is outside it; it does not run backwards.
            return Span.of(bounds.lo().orElse(hi), 1);
        }
        return indexing.span(lo, hi, axis.extent());
    }

    /** Refuses a subset that leaves the array. If that depends on iterators, gives the check for each cell. */
    private UnaryOperator<Expr> boundsCheck(BoundCells array, List<Span> wanted, List<Expr> starts) {
        Indexing indexing = binder.indexing();
        Expr inside = Constant.TRUE;
        Expr touches = Constant.TRUE;
        String advice = "Keep within the domain, or pad the array first with extend.";
        for (int n = 0; n < wanted.size(); n++) {
            Expr end = Offsets.plus(starts.get(n), wanted.get(n).count());
            Expr length = array.axes().get(n).count();
            Expr fits = Exprs.and(indexing.atMost(Constant.index(0), starts.get(n)), indexing.atMost(end, length));
            if (fits.equals(Constant.FALSE) && array.axes().get(n).coordinates().isPresent()) {
                advice = SelAdvice.forIndex(array.axes().get(n), written(wanted.get(n)));
            }
            inside = Exprs.and(inside, fits);
            touches = Exprs.and(
                    touches,
                    Exprs.and(
                            indexing.atMost(Constant.index(1), end),
                            indexing.atMost(Offsets.plus(starts.get(n), 1), length)));
        }
        if (inside.equals(Constant.TRUE)) {
            return UnaryOperator.identity();
        }
        boolean fixed = wanted.stream().allMatch(span -> span.lo() instanceof Constant && span.hasFixedLength());
        String subset = fixed
                ? "the subset " + Domain.of(wanted.stream().map(Span::interval).toList())
                : "a subset";
        RasqlException partly = ErrorCode.PARTLY_OUTSIDE
                .error("%s reaches outside the domain %s", subset, array.shape())
                .advise(advice)
                .at(position);
        RasqlException wholly = ErrorCode.WHOLLY_OUTSIDE
                .error("%s lies outside the domain %s", subset, array.shape())
                .advise(advice)
                .at(position);
        if (fixed && inside instanceof Constant) {
            throw touches.equals(Constant.FALSE) ? wholly : partly;
        }
        Expr leaves = Exprs.not(inside);
        Expr misses = Exprs.not(touches);
        return tree -> Checked.of(leaves, partly, Checked.of(misses, wholly, tree));
    }

    private static Optional<String> written(Span wanted) {
        return wanted.lo() instanceof Constant lo && wanted.hasFixedLength()
                ? Optional.of(wanted.extent() == 1 ? Long.toString(lo.bits()) : wanted.toString())
                : Optional.empty();
    }

    private static List<Expr> offsets(BoundCells array, List<Expr> coordinates) {
        return IntStream.range(0, coordinates.size())
                .mapToObj(n ->
                        Offsets.minus(coordinates.get(n), array.axes().get(n).lo()))
                .toList();
    }

    /** The cell at a point. In a hole and outside the domain it holds the fill value, and at a missing index it is missing. */
    private Cell lookUp(BoundCells array, List<Value> items) {
        List<Cell> given = new ArrayList<>();
        List<Expr> point = new ArrayList<>();
        for (Value item : items) {
            if (item instanceof BoundCells index && index.cell().nullFill()) {
                given.add(index.cell());
                point.add(binder.indexing()
                        .of(index.with(index.cell()
                                .mapLanes(lane -> Lane.of(
                                        lane.orElse(Constant.zero(lane.value().type())))))));
            } else {
                point.add(binder.indexing().of(item));
            }
        }
        List<Expr> offsets = offsets(array, point);
        Expr unknown = given.stream().map(Cell::anyMissing).reduce(Constant.FALSE, Exprs::or);
        return array.at(offsets)
                .filled()
                .when(array.holds(offsets), array.cell().fill())
                .mapLanes(lane -> lane.alsoMissing(unknown))
                .derivedFrom(given);
    }
}
