package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.NeedsConstants;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.binder.value.Span;
import io.tilefuse.binder.value.Value;
import io.tilefuse.grammar.syntax.AxisName;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.array.MemoryArray;
import io.tilefuse.model.ops.Casts;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tree.Checked;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.optimizer.analysis.Affine;
import io.tilefuse.optimizer.analysis.Integers;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads values as coordinates, intervals and domains. A coordinate that depends on no iterator is computed here. */
record Indexing(Binder binder) {
    /** A domain whose length can vary by more than this is bound point by point. */
    private static final long MOST_VARYING_LENGTH = 1 << 24;

    /** An integer scalar as an {@code int64}. */
    Expr of(Value value) {
        Value number = value instanceof Value.Cursor ? binder.cells(value) : value;
        if (!(number instanceof BoundCells cells && cells.isScalar() && cells.type() instanceof Atom type)
                || type.isFloating()
                || type == Atom.BOOL) {
            throw ErrorCode.INTEGER_EXPECTED
                    .error("an integer is needed here, not %s", value.describe())
                    .advise(adviceForInteger(number));
        }
        Expr index = Casts.cast(cells.cell().value(), Atom.INT64);
        if (cells.cell().mayBeMissing()) {
            index = Checked.of(
                    cells.cell().anyMissing(),
                    ErrorCode.INTEGER_EXPECTED.error("an index is missing").advise("Give it a value with coalesce."),
                    index);
        }
        return simplified(index);
    }

    private static String adviceForInteger(Value given) {
        if (!(given instanceof BoundCells cells)) {
            return "Write a number, or take one out of a domain, as in sdom(a)[0].lo.";
        }
        if (cells.isScalar()) {
            return "Cast it, as in (long)a. Since / never gives an integer, divide with div(a, b).";
        }
        return cells.type() == Atom.BOOL
                ? "To keep the cells where a condition holds, write case when b then a else 0 end."
                : "To look up a cell for each cell of b, write marray x in sdom(b) values a[b[x]].";
    }

    /** The number that an expression is, for an operator that cannot work with one that varies. */
    long known(Expression expression) {
        return Binder.at(expression.position(), () -> Offsets.known(of(binder.bind(expression))));
    }

    /** The coordinate, as a {@link Constant} if it is the same for all values of the iterators. */
    Expr simplified(Expr coordinate) {
        Optional<Affine> form = binder.integers().affine(coordinate);
        if (form.isPresent()) {
            return form.get().toExpr(coordinate.free());
        }
        return coordinate.free().isEmpty()
                ? Offsets.checked(binder.evaluation().constant(coordinate).bits())
                : coordinate;
    }

    /** Whether {@code a <= b}, as a constant if their ranges decide it. */
    Expr atMost(Expr a, Expr b) {
        Interval gap = binder.integers().range(Offsets.minus(b, a));
        if (gap.lo() >= 0 || gap.hi() < 0) {
            return gap.lo() >= 0 ? Constant.TRUE : Constant.FALSE;
        }
        return Exprs.lessOrEqual(a, b);
    }

    /** Whether two coordinates are equal, for an operator that has to know before it runs. */
    boolean areEqual(Expr a, Expr b) {
        return a.equals(b) || Offsets.known(simplified(Offsets.minus(a, b))) == 0;
    }

    /** A coordinate as a query sees it: a {@code long}, unless it is known to need more bits. */
    BoundCells scalar(Expr coordinate) {
        Interval range = binder.integers().range(coordinate);
        if (!range.isBounded()) {
            RasqlException error = ErrorCode.OVERFLOW
                    .error("a computed coordinate does not fit long")
                    .advise("Keep the bounds that depend on cells or iterators within 32 bits.");
            return BoundCells.scalar(Casts.narrow(coordinate, Atom.LONG, error));
        }
        Atom type = Integers.fits(range, Atom.LONG) ? Atom.LONG : Atom.INT64;
        return BoundCells.scalar(
                coordinate instanceof Constant known
                        ? new Constant(type, known.bits())
                        : Exprs.convert(coordinate, type));
    }

    Value.Bounds bounds(Expression.Range range) {
        Value.Bounds bounds = new Value.Bounds(bound(range.lo()), bound(range.hi()));
        if (bounds.lo().orElse(null) instanceof Constant && bounds.hi().orElse(null) instanceof Constant) {
            interval(bounds); // refuses one that runs backwards
        }
        return bounds;
    }

    private Optional<Expr> bound(Expression bound) {
        if (bound instanceof Expression.Star) {
            return Optional.empty();
        }
        Value value = binder.bind(bound);
        if (value instanceof Value.Bounds) {
            throw ErrorCode.BAD_INTERVAL
                    .error("an interval has only two bounds")
                    .advise("Write it as lo:hi.");
        }
        return Optional.of(Binder.at(bound.position(), () -> of(value)));
    }

    Interval interval(Value.Bounds bounds) {
        return new Interval(
                bounds.lo().map(Offsets::known).orElse(Interval.OPEN_LO),
                bounds.hi().map(Offsets::known).orElse(Interval.OPEN_HI));
    }

    /** The items of a bracket list or an iterator; anything else is a list of one. */
    static List<Value> items(Value value) {
        if (value instanceof Value.Cursor cursor) {
            return List.copyOf(cursor.coordinates());
        }
        return value instanceof Value.Tuple tuple ? tuple.items() : List.of(value);
    }

    /** The axes of a domain that has all its bounds. */
    List<Span> domain(Value value) {
        return items(value).stream()
                .map(item -> {
                    if (!(item instanceof Value.Bounds bounds)) {
                        throw ErrorCode.DOMAIN_EXPECTED
                                .error(
                                        "a domain is needed here, with an interval for each axis, not %s",
                                        item.describe())
                                .advise("Write one such as [0:9, 5:5], or sdom(a).");
                    }
                    if (bounds.lo().isEmpty() || bounds.hi().isEmpty()) {
                        throw ErrorCode.UNBOUNDED_DOMAIN
                                .error("this domain needs all its bounds")
                                .advise("Write a number for each *, such as sdom(a)[0].hi.");
                    }
                    Span span = span(bounds.lo().get(), bounds.hi().get(), Long.MAX_VALUE);
                    if (!span.hasFixedLength() && span.extent() > MOST_VARYING_LENGTH) {
                        throw new NeedsConstants(span.count().free());
                    }
                    return span;
                })
                .toList();
    }

    /** The numbers of a point or an interval as an array. A domain has a row of two for each axis. */
    MemoryArray table(Value value) {
        boolean isPoint = value instanceof Value.Tuple tuple && tuple.isPoint();
        long[] numbers = (isPoint
                        ? items(value).stream().map(this::of)
                        : domain(value).stream().flatMap(axis -> Stream.of(axis.lo(), axis.hi())))
                .mapToLong(Offsets::known)
                .toArray();
        Domain shape = isPoint || value instanceof Value.Bounds
                ? Domain.ofExtents(numbers.length)
                : Domain.ofExtents(numbers.length / 2, 2);
        return new MemoryArray(Atom.INT64, shape, new Tile(shape, List.of(new Channel(Atom.INT64, numbers, null))));
    }

    /** The axis from one coordinate to another, which is known to have at most {@code longest} cells. */
    Span span(Expr lo, Expr hi, long longest) {
        Expr count = simplified(Offsets.plus(Offsets.minus(hi, lo), 1));
        if (count instanceof Constant known && known.bits() < 1) {
            throw backwards();
        }
        return Span.of(
                lo,
                count,
                Math.max(1, Math.min(longest, binder.integers().range(count).hi())));
    }

    /** The cell, made an error wherever one of the axes turns out to run backwards. */
    Cell unlessBackwards(List<Span> axes, Cell cell, Position position) {
        Expr fails = axes.stream()
                .map(axis -> atMost(axis.count(), Constant.index(0)))
                .reduce(Constant.FALSE, Exprs::or);
        return cell.mapLanes(
                lane -> lane.map(tree -> Checked.of(fails, backwards().at(position), tree)));
    }

    private static RasqlException backwards() {
        return ErrorCode.BAD_INTERVAL
                .error("an interval runs backwards")
                .advise("Its lower bound must not exceed its upper one.");
    }

    static Value.Tuple sdom(BoundCells array) {
        return new Value.Tuple(array.axes().stream()
                .<Value>map(axis -> new Value.Bounds(Optional.of(axis.lo()), Optional.of(axis.hi())))
                .toList());
    }

    static int axis(BoundCells array, AxisName name) {
        return axis(array, name.text(), name.position(), ErrorCode.NO_SUCH_AXIS);
    }

    /** The number of an axis given by its number or its name. */
    static int axis(BoundCells array, String text, Position position, ErrorCode outOfRange) {
        if (text.matches("\\d+") && !array.names().contains(text)) {
            if (text.length() > 2 || Integer.parseInt(text) >= array.dimension()) {
                throw outOfRange
                        .error("there is no axis %s in %s", text, array.shape())
                        .advise("Axes count from 0 to " + (array.dimension() - 1) + ".")
                        .at(position);
            }
            return Integer.parseInt(text);
        }
        return AxisNames.find(array, text, position);
    }
}
