package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.cell.CellFunctions;
import io.tilefuse.binder.cell.Operations;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.MeshFlow;
import io.tilefuse.binder.value.NeedsConstants;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.binder.value.Span;
import io.tilefuse.grammar.syntax.AxisName;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.PeriodLength;
import io.tilefuse.model.mesh.Mesh;
import io.tilefuse.model.ops.Typing;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.IndexSet;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The constructs that put slices along one axis in another order: {@code concat}, {@code flip} and {@code sort}. */
record Rearrangements(Binder binder) {
    BoundCells concat(Expression.Concat concat) {
        List<BoundCells> written = concat.operands().stream().map(binder::array).toList();
        BoundCells first = written.get(0);
        List<BoundCells> parts = written.stream()
                .map(part -> inOrderOf(first, AxisPairing.namedLike(first, part)))
                .toList();
        int along = axis(first, concat.axis(), ErrorCode.CONCAT_AXIS);
        long length = 0;
        for (BoundCells part : parts) {
            requireFits(first, part, along);
            length = Offsets.checked(length + part.axes().get(along).length()).bits();
        }
        Optional<Mesh> mesh = MeshFlow.joined(parts, along);
        if (mesh.isEmpty()) {
            return concat(parts, along, length);
        }
        BoundCells plain = concat(
                parts.stream().map(part -> part.mapAxes(MeshFlow::without)).toList(), along, length);
        return new BoundCells(
                MeshFlow.derived(first.axes(), plain.axes(), on -> mesh.get()), plain.indices(), plain.cell());
    }

    private BoundCells concat(List<BoundCells> parts, int along, long length) {
        BoundCells first = parts.get(0);
        List<Span> axes = new ArrayList<>(first.axes());
        Optional<Coordinates> joined = toJoin(axes.get(along).meaning(), parts, along);
        for (BoundCells part : parts.subList(1, parts.size())) {
            joined = joined.flatMap(before ->
                    toJoin(part.axes().get(along).meaning(), parts, along).flatMap(before::followedBy));
            for (int n = 0; n < axes.size(); n++) {
                if (n != along) {
                    axes.set(
                            n,
                            new AxisPairing(binder, "concat")
                                    .shared(axes.get(n), part.axes().get(n)));
                }
            }
        }
        Optional<Coordinates> all = joined;
        axes.set(along, axes.get(along).over(Span.of(axes.get(along).lo(), length), own -> all));
        return BoundCells.tabulate(axes, indices -> {
            // Even the last part stands under its own test, which tells the plan where its cells are needed.
            Cell cell = first.cell().fill();
            long start = 0;
            for (BoundCells part : parts) {
                List<Expr> offsets = replaced(indices, along, Offsets.plus(indices.get(along), -start));
                cell = part.at(offsets).when(part.holds(offsets), cell);
                start += part.axes().get(along).length();
            }
            return new Cell(
                    first.type(),
                    cell.lanes(),
                    Operations.nullsOf(parts.stream().map(BoundCells::cell).toList()),
                    cell.nullFill());
        });
    }

    /** The result can declare only one length for its periods, so where the parts' differ, each lists its bounds. */
    private static Optional<Coordinates> toJoin(Axis axis, List<BoundCells> parts, int along) {
        Optional<PeriodLength> length = PeriodLength.declaredBy(axis);
        boolean areAlike = length.isEmpty()
                || parts.stream()
                        .allMatch(part -> along < part.dimension()
                                && length.equals(PeriodLength.declaredBy(
                                        part.axes().get(along).meaning())));
        return areAlike
                ? axis.bounded().coordinates()
                : PeriodLength.boundedTimes(axis).map(Coordinates.class::cast);
    }

    /** Arrays with coordinates may have their axes in any order. */
    private static BoundCells inOrderOf(BoundCells first, BoundCells part) {
        boolean byName = first.hasCoordinates()
                && part.hasCoordinates()
                && first.hasDistinctNames()
                && first.dimension() == part.dimension()
                && part.names().containsAll(first.names());
        return byName
                ? part.permuted(
                        first.names().stream().map(part.names()::indexOf).toList())
                : part;
    }

    private static void requireFits(BoundCells first, BoundCells part, int along) {
        if (!first.type().matches(part.type())) {

            throw ErrorCode.CONCAT_TYPES
                    .error("concat needs equal cell types, not %s and %s", first.type(), part.type())
                    .advise(
                            first.type() instanceof Atom a && part.type() instanceof Atom b
                                    ? "Cast to one type, as in concat (%1$s)a with (%1$s)b."
                                            .formatted(Typing.common(List.of(a, b)))
                                    : "Give both the same bands, and cast each to one type.");
        }
        if (first.dimension() != part.dimension()
                || IntStream.range(0, first.dimension())
                        .anyMatch(n -> n != along
                                && first.axes().get(n).length()
                                        != part.axes().get(n).length())) {
            throw ErrorCode.CONCAT_EXTENTS
                    .error("concat needs equal extents on all axes but %d", along)
                    .advise("One array is " + first.shape() + " and another " + part.shape() + ". Trim or extend one.");
        }
    }

    BoundCells flip(Expression.Flip flip) {
        BoundCells array = binder.array(flip.source());
        return flipped(array, axis(array, flip.axis(), ErrorCode.NO_SUCH_AXIS));
    }

    static BoundCells flipped(BoundCells array, int along) {
        Constant last = Constant.index(array.axes().get(along).length() - 1);
        Span axis = array.axes().get(along);
        return array.through(
                along, axis.over(axis, all -> Optional.of(all.reversed())), index -> Exprs.subtract(last, index));
    }

    /** Only the keys are sorted. The array is then read through the table of their order. */
    BoundCells sort(Expression.Sort sort) {
        BoundCells array = binder.array(sort.source());
        int along = axis(array, sort.axis(), ErrorCode.NO_SUCH_AXIS);
        List<Span> slices = List.of(Span.of(array.axes().get(along).interval()));
        Iteration loop = new Iteration(binder, Map.of(sort.variable(), slices), false);
        Cell key = loop.scalars(inner -> inner.scalar(sort.key()));
        CellFunctions.atom("the key of sort", key);
        IndexSet outer = key.value().free().without(loop.indices());
        if (!outer.isEmpty()) {
            throw new NeedsConstants(outer);
        }
        TiledArray order = binder.environment()
                .sortOrder(
                        binder.planning().shown(new BoundCells(slices, loop.indices(), missingAsNan(key))),
                        sort.descending());
        Span axis = array.axes().get(along);
        return array.through(
                along,
                axis.over(axis, all -> Optional.of(inOrder(all, order))),
                index -> Cell.read(order, List.of(index), NullSet.NONE).value());
    }

    private static Cell missingAsNan(Cell key) {
        return key.mayBeMissing()
                ? Cell.of(Exprs.select(
                        key.anyMissing(),
                        Constant.of(Atom.DOUBLE, Double.NaN),
                        Exprs.convert(key.value(), Atom.DOUBLE)))
                : key;
    }

    private static Coordinates inOrder(Coordinates coordinates, TiledArray order) {
        long[] offsets = Coordinates.listing(coordinates.size()).toArray();
        for (TileRef part : order.tiles(order.domain())) {
            System.arraycopy(
                    part.load().channel(0).values(),
                    0,
                    offsets,
                    (int) part.box().lo(0),
                    (int) part.box().cells());
        }
        return coordinates.pick(offsets.length, n -> offsets[(int) n]);
    }

    private static int axis(BoundCells array, AxisName name, ErrorCode outOfRange) {
        return Indexing.axis(array, name.text(), name.position(), outOfRange);
    }

    private static List<Expr> replaced(List<Index> indices, int axis, Expr offset) {
        List<Expr> offsets = new ArrayList<>(indices);
        offsets.set(axis, offset);
        return offsets;
    }
}
