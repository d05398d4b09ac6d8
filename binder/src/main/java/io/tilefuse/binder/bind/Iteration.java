package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.NeedsConstants;
import io.tilefuse.binder.value.Span;
import io.tilefuse.binder.value.Value;
import io.tilefuse.grammar.syntax.IteratorDeclaration;
import io.tilefuse.model.array.MemoryArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The iteration of one {@code marray}, {@code condense} or {@code sort}: its variables, their axes and its indices. */
final class Iteration {
    /** Binding a body takes about as long as a small query, so a loop that needs it for each point must be short. */
    private static final long MOST_POINTS_BOUND_APART = 100_000;

    private final Binder outer;
    private final boolean isMarray;
    private final Map<String, List<Span>> variables;
    private final List<Span> axes;
    private final List<Index> indices;

    Iteration(Binder outer, Map<String, List<Span>> variables, boolean isMarray) {
        this.outer = outer;
        this.isMarray = isMarray;
        this.variables = variables;
        this.axes = variables.values().stream().flatMap(List::stream).toList();
        this.indices = axes.stream().map(axis -> new Index(axis.extent())).toList();
    }

    static Iteration over(Binder outer, List<IteratorDeclaration> variables, boolean isMarray) {
        Map<String, List<Span>> domains = new LinkedHashMap<>();
        for (IteratorDeclaration variable : variables) {
            List<Span> axes = Binder.at(
                    variable.domain().position(), () -> outer.indexing().domain(outer.bind(variable.domain())));
            if (domains.put(variable.name(), axes) != null) {
                throw ErrorCode.REPEATED_NAME
                        .error("the variable %s is declared twice", variable.name())
                        .at(variable.position());
            }
        }
        return new Iteration(outer, domains, isMarray);
    }

    List<Span> axes() {
        return axes;
    }

    List<Index> indices() {
        return indices;
    }

    /** The binder for the body at any point. */
    Binder binder() {
        return binderAt(indices);
    }

    /** Whether the point lies within the axes, which it may not where their lengths vary. */
    Expr reaches() {
        return IntStream.range(0, axes.size())
                .mapToObj(n -> axes.get(n).reaches(indices.get(n)))
                .reduce(Constant.TRUE, Exprs::and);
    }

    /** The result of the first way to bind the body, or of the second if the first needs this loop's variables fixed. */
    <T> T either(Supplier<T> together, Function<Stream<Binder>, T> pointByPoint) {
        try {
            return together.get();
        } catch (NeedsConstants needs) {
            if (!needs.concerns(indices)) {
                throw needs;
            }
        }
        Domain space = Domain.ofExtents(axes.stream().mapToLong(Span::length).toArray());
        if (space.cells() > MOST_POINTS_BOUND_APART) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error(
                            "the body has another shape at each of %d points, and the limit is %d",
                            space.cells(), MOST_POINTS_BOUND_APART)
                    .advise(
                            "Keep the iterator out of shapes, scale factors, sorts and encodings, or use a smaller domain.");
        }
        return pointByPoint.apply(Grid.slabs(space, 1).cut(space).stream()
                .map(point -> binderAt(
                        Arrays.stream(point.origin()).mapToObj(Constant::index).toList())));
    }

    /** The scalar that a function binds, at every point. */
    Cell scalars(Function<Binder, Cell> body) {
        return either(() -> body.apply(binder()), points -> table(points.map(body), indices));
    }

    /** Computes the scalars now, and gives the one that the indices point at. */
    Cell table(Stream<Cell> scalars, List<Index> at) {
        Domain space = Index.space(at);
        Iterator<Cell> each = scalars.iterator();
        Cell first = each.next();
        Tile values = Tile.allocate(first.type().channels(), space);
        Tile table = new Tile(
                space,
                values.channels().stream()
                        .map(channel -> new Channel(
                                channel.type(), channel.values(), first.nullFill() ? new byte[values.cells()] : null))
                        .toList());
        for (int point = 0; point < table.cells(); point++) {
            Cell scalar = point == 0 ? first : each.next();
            requireSameType(first, scalar);
            List<Channel> channels = outer.evaluation().compute(scalar).channels();
            for (int n = 0; n < channels.size(); n++) {
                table.channel(n).set(point, channels.get(n).get(0));
                byte[] present = table.channel(n).present();
                if (present != null) {
                    present[point] = (byte) (channels.get(n).has(0) ? 1 : 0);
                }
            }
        }
        return Cell.read(new MemoryArray(first.type(), space, table), at, first.nulls())
                .derivedFrom(List.of(first));
    }

    static void requireSameType(Cell first, Cell other) {
        if (!first.type().matches(other.type())) {
            throw ErrorCode.UNEQUAL_TYPES
                    .error("the body is %s at one point and %s at another", first.type(), other.type())
                    .advise("Cast it to one type.");
        }
    }

    private Binder binderAt(List<? extends Expr> offsets) {
        Iterator<Expr> coordinates = BoundCells.coordinates(axes, offsets).iterator();
        Map<String, Value> cursors = new HashMap<>();
        variables.forEach((name, own) -> cursors.put(
                name,
                new Value.Cursor(own.stream()
                        .map(axis -> outer.indexing().scalar(coordinates.next()))
                        .toList())));
        return outer.with(cursors, isMarray);
    }
}
