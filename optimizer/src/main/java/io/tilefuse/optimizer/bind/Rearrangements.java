package io.tilefuse.optimizer.bind;

import io.tilefuse.grammar.syntax.AxisName;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.Atom;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.NullSet;
import io.tilefuse.model.TiledArray;
import io.tilefuse.model.ops.Typing;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.IndexSet;
import io.tilefuse.optimizer.cell.CellFunctions;
import io.tilefuse.optimizer.cell.Operations;
import io.tilefuse.optimizer.value.Cell;
import io.tilefuse.optimizer.value.Cells;
import io.tilefuse.optimizer.value.NeedsConstants;
import io.tilefuse.optimizer.value.Offsets;
import io.tilefuse.optimizer.value.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The constructs that put slices along one axis in another order: {@code concat}, {@code flip} and {@code sort}. */
record Rearrangements(Binder binder) {
    Cells concat(Expression.Concat concat) {
        List<Cells> parts = concat.operands().stream().map(binder::array).toList();
        Cells first = parts.get(0);
        int along = axis(first, concat.axis(), ErrorCode.CONCAT_AXIS);
        long length = 0;
        for (Cells part : parts) {
            requireFits(first, part, along);
            length = Offsets.checked(length + part.axes().get(along).length()).bits();
        }
        List<Span> axes = new ArrayList<>(first.axes());
        axes.set(along, Span.of(axes.get(along).name(), axes.get(along).lo(), length));
        return Cells.tabulate(axes, indices -> {
            // Even the last part stands under its own test, which tells the plan where its cells are needed.
            Cell cell = first.cell().fill();
            long start = 0;
            for (Cells part : parts) {
                List<Expr> offsets = replaced(indices, along, Offsets.plus(indices.get(along), -start));
                cell = part.at(offsets).when(part.holds(offsets), cell);
                start += part.axes().get(along).length();
            }
            return new Cell(
                    first.type(),
                    cell.lanes(),
                    Operations.nullsOf(parts.stream().map(Cells::cell).toList()));
        });
    }

    private static void requireFits(Cells first, Cells part, int along) {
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

    Cells flip(Expression.Flip flip) {
        Cells array = binder.array(flip.source());
        int along = axis(array, flip.axis(), ErrorCode.NO_SUCH_AXIS);
        Constant last = Constant.index(array.axes().get(along).length() - 1);
        return Cells.tabulate(
                array.axes(), indices -> array.at(replaced(indices, along, Exprs.subtract(last, indices.get(along)))));
    }

    /** Only the keys are sorted. The array is then read through the table of their order. */
    Cells sort(Expression.Sort sort) {
        Cells array = binder.array(sort.source());
        int along = axis(array, sort.axis(), ErrorCode.NO_SUCH_AXIS);
        List<Span> slices = List.of(Span.of(array.axes().get(along).interval()));
        Loop loop = new Loop(binder, Map.of(sort.variable(), slices), false);
        Cell key = loop.scalars(inner -> inner.scalar(sort.key()));
        CellFunctions.atom("the key of sort", key);
        IndexSet outer = key.value().free().without(loop.indices());
        if (!outer.isEmpty()) {
            throw new NeedsConstants(outer);
        }
        TiledArray order = binder.environment()
                .sortOrder(binder.planning().filled(new Cells(slices, loop.indices(), key)), sort.descending());
        return Cells.tabulate(
                array.axes(),
                indices -> array.at(replaced(
                        indices,
                        along,
                        Cell.read(order, List.of(indices.get(along)), NullSet.NONE)
                                .value())));
    }

    private static int axis(Cells array, AxisName name, ErrorCode outOfRange) {
        return Coordinates.axis(array, name.text(), name.position(), outOfRange);
    }

    private static List<Expr> replaced(List<Index> indices, int axis, Expr offset) {
        List<Expr> offsets = new ArrayList<>(indices);
        offsets.set(axis, offset);
        return offsets;
    }
}
