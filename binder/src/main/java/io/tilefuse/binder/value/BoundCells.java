package io.tilefuse.binder.value;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Marray;
import io.tilefuse.model.tree.Operands;
import io.tilefuse.model.tree.Read;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An array, as its cell at the offsets {@code indices} from its origin. With no axes it is a scalar. */
public record BoundCells(List<Span> axes, List<Index> indices, Cell cell) implements Value {
    public static BoundCells scalar(Cell cell) {
        return new BoundCells(List.of(), List.of(), cell);
    }

    public static BoundCells scalar(Expr number) {
        return scalar(Cell.of(number));
    }

    /** The array whose cell at any offsets is what the function makes of them. */
    public static BoundCells tabulate(List<Span> axes, Function<List<Index>, Cell> cellAt) {
        if (axes.size() > Domain.MOST_AXES) {
            throw ErrorCode.LIMIT_EXCEEDED.error("an array may have at most %d axes", Domain.MOST_AXES);
        }
        List<Index> indices =
                axes.stream().map(axis -> new Index(axis.extent())).toList();
        Cell cell = cellAt.apply(indices);
        if (!axes.isEmpty() && cell.type().bands().stream().anyMatch(StructType.class::isInstance)) {
            throw ErrorCode.NESTED_CELL
                    .error("an array's cells cannot be structs within structs")
                    .advise("List all the bands in one pair of braces.");
        }
        return new BoundCells(List.copyOf(axes), indices, cell);
    }

    public static BoundCells of(TiledArray array) {
        return of(array, NullSet.NONE);
    }

    public static BoundCells of(TiledArray array, NullSet nulls) {
        List<Span> axes = array.domain().intervals().stream().map(Span::of).toList();
        return tabulate(axes, offsets -> Cell.read(array, coordinates(axes, offsets), nulls));
    }

    /** The coordinates that lie at these offsets along the axes. */
    public static List<Expr> coordinates(List<Span> axes, List<? extends Expr> offsets) {
        return IntStream.range(0, axes.size())
                .mapToObj(n -> Offsets.plus(offsets.get(n), axes.get(n).lo()))
                .toList();
    }

    public boolean isScalar() {
        return axes.isEmpty();
    }

    public int dimension() {
        return axes.size();
    }

    public CellType type() {
        return cell.type();
    }

    public List<String> names() {
        return axes.stream().map(Span::name).toList();
    }

    public List<Axis> meanings() {
        return MeshFlow.meanings(axes);
    }

    /** Whether this is an array each of whose axes can be told by its name. */
    public boolean hasDistinctNames() {
        return !isScalar() && !names().contains("") && Set.copyOf(names()).size() == dimension();
    }

    public boolean hasCoordinates() {
        return axes.stream().anyMatch(axis -> axis.coordinates().isPresent());
    }

    public boolean pairsByName() {
        return axes.stream().anyMatch(axis -> axis.frame().isPresent());
    }

    /** The frame of the axes on the map, or else of any. */
    public SharedMetadata frame() {
        return axes.stream()
                .sorted(Comparator.comparing(axis -> axis.meaning().role()))
                .flatMap(axis -> axis.frame().stream())
                .findFirst()
                .orElse(SharedMetadata.EMPTY);
    }

    /** The domain, for an operator that needs its bounds to be numbers. */
    public Domain domain() {
        return Domain.of(axes.stream().map(Span::interval).toList());
    }

    /** For an operator that cannot work with an axis whose length depends on iterators. */
    public void requireFixedLengths() {
        axes.forEach(axis -> Offsets.known(axis.count()));
    }

    /** The cell at other offsets, which is unspecified if they lie outside. A scalar is the same at any. */
    public Cell at(List<? extends Expr> offsets) {
        if (isScalar()) {
            return cell;
        }
        Operands place = Operands.of(offsets);
        return cell.mapLanes(lane ->
                lane.map(tree -> tree.free().meets(indices) ? new Read(Marray.of(indices, tree), place) : tree));
    }

    /** Whether the offsets lie within the array's extents. */
    public Expr holds(List<? extends Expr> offsets) {
        return Exprs.within(Index.space(indices), offsets);
    }

    /**
     * This array with holes past the end of each axis whose length varies. Any construct that makes a cell where its
     * operands have a hole has to put these back, or a condenser would count cells that the array does not have.
     */
    public BoundCells withinLengths() {
        Expr beyond = IntStream.range(0, dimension())
                .mapToObj(n -> Exprs.not(axes.get(n).reaches(indices.get(n))))
                .reduce(Constant.FALSE, Exprs::or);
        return with(cell.mapLanes(lane -> lane.alsoMissing(beyond)));
    }

    /** The same axes with another cell, which may depend on this one's indices. */
    public BoundCells with(Cell other) {
        return new BoundCells(axes, indices, other);
    }

    /** The array whose axis {@code i} is this one's axis {@code order.get(i)}. */
    public BoundCells permuted(List<Integer> order) {
        return new BoundCells(
                order.stream().map(axes::get).toList(),
                order.stream().map(indices::get).toList(),
                cell);
    }

    /** The axes as a query writes a domain. */
    public String shape() {
        return axes.stream().map(Span::toString).collect(Collectors.joining(",", "[", "]"));
    }

    @Override
    public String describe() {
        return isScalar() ? "a " + type() + " scalar" : "an array of " + type();
    }

    /** The same cells over other axes of the same extents. */
    public BoundCells mapAxes(UnaryOperator<Span> change) {
        return new BoundCells(axes.stream().map(change).toList(), indices, cell);
    }

    /** The array that has another axis in the place of one, and reads that one at the offsets that a function gives. */
    public BoundCells through(int axis, Span other, Function<Index, Expr> offset) {
        List<Span> changed = new ArrayList<>(axes);
        changed.set(axis, other);
        return tabulate(changed, place -> {
            List<Expr> offsets = new ArrayList<>(place);
            offsets.set(axis, offset.apply(place.get(axis)));
            return at(offsets);
        });
    }

    /** This array, to be computed as it stands and never fused into what reads it. */
    public BoundCells blocking() {
        return tabulate(
                axes,
                place -> cell.mapLanes(lane -> lane.map(
                        tree -> tree.free().meets(indices) ? Read.of(Marray.blocking(indices, tree), place) : tree)));
    }
}
