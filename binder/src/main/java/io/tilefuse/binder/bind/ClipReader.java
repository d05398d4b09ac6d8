package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.StructType;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.binder.value.Span;
import io.tilefuse.geometry.shape.Mask;
import io.tilefuse.geometry.shape.Path;
import io.tilefuse.geometry.shape.Vertices;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.type.NullSet;
import io.tilefuse.optimizer.analysis.Integers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Reads an array under a mask, along a path, or both. The array's holes stay holes; a cell outside the mask or the
 * array is a real one that holds the fill value.
 */
record ClipReader(BoundCells array) {
    static final String OUTSIDE_ADVICE = "Vertices are cell coordinates, in the order of the array's axes.";

    /** The array with two of its axes trimmed to a box of the mask, which is repeated along the others. */
    BoundCells curtain(List<Integer> projection, Domain box, Mask mask) {
        List<Span> axes = new ArrayList<>(array.axes());
        for (int n = 0; n < projection.size(); n++) {
            axes.set(projection.get(n), span(projection.get(n), box.interval(n)));
        }
        return BoundCells.tabulate(axes, indices -> {
            List<Expr> offsets = new ArrayList<>(indices);
            for (int axis : projection) {
                Expr start = Offsets.minus(
                        axes.get(axis).lo(), array.axes().get(axis).lo());
                offsets.set(axis, Offsets.plus(indices.get(axis), start));
            }
            List<Expr> coordinates = BoundCells.coordinates(axes, indices);
            return masked(
                    array.at(offsets),
                    mask,
                    projection.stream().map(coordinates::get).toList());
        });
    }

    BoundCells line(Path path, boolean withCoordinates) {
        return BoundCells.tabulate(List.of(Span.of(path.domain().interval(0))), indices -> {
            List<Expr> point = point(path, indices.get(0));
            return withCoordinates ? located(at(point), point, path.vertices().box()) : at(point);
        });
    }

    /** One slice for each point of the path, under the mask moved as far as the path has come. */
    BoundCells corridor(List<Integer> projection, Path path, Mask mask) {
        Vertices vertices = path.vertices();
        long[] start = projection.stream()
                .mapToLong(axis -> vertices.coordinate(0, axis))
                .toArray();
        Domain box = mask.domain();
        if (!box.contains(Domain.of(start, start))) {
            throw ErrorCode.CORRIDOR_START
                    .error("the path starts at %d %d, outside its mask's box %s", start[0], start[1], box)
                    .advise("Draw the mask around the first vertex, on the axes of the projection.");
        }
        // The places of the path from which the mask's box still touches the array.
        Domain reach = array.domain();
        List<Span> axes = new ArrayList<>(List.of(Span.of(path.domain().interval(0))));
        for (int n = 0; n < start.length; n++) {
            int axis = projection.get(n);
            reach = reach.with(axis, reach.lo(axis) + start[n] - box.hi(n), reach.hi(axis) + start[n] - box.lo(n));
            // The mask moves, so an index has another coordinate in each slice.
            axes.add(array.axes().get(axis).over(Span.of(box.interval(n)), all -> Optional.empty()));
        }
        if (path.partIn(reach).isEmpty()) {
            throw outside("corridor");
        }
        return BoundCells.tabulate(axes, indices -> {
            List<Expr> point = new ArrayList<>(point(path, indices.get(0)));
            for (int n = 0; n < start.length; n++) {
                Expr aside = Offsets.plus(indices.get(1 + n), box.lo(n) - start[n]);
                point.set(projection.get(n), Offsets.plus(point.get(projection.get(n)), aside));
            }
            return masked(at(point), mask, BoundCells.coordinates(axes, indices).subList(1, axes.size()));
        });
    }

    /** The cell at some coordinates. */
    Cell at(List<Expr> coordinates) {
        List<Expr> offsets = IntStream.range(0, coordinates.size())
                .mapToObj(n ->
                        Offsets.minus(coordinates.get(n), array.axes().get(n).lo()))
                .toList();
        return array.at(offsets).when(array.holds(offsets), array.cell().fill());
    }

    /** One of the array's axes within other bounds. */
    Span span(int axis, Interval bounds) {
        return array.axes().get(axis).over(Span.of(bounds));
    }

    RasqlException outside(String shape) {
        return ErrorCode.SHAPE_OUTSIDE
                .error("the %s lies outside the domain %s", shape, array.shape())
                .advise(OUTSIDE_ADVICE);
    }

    /** The coordinates at an offset along a path. Those that move evenly need no table, and may need no gather. */
    static List<Expr> point(Path path, Expr offset) {
        List<Expr> point =
                new ArrayList<>(Cell.read(path, List.of(offset), NullSet.NONE).values());
        for (int axis = 0; axis < point.size(); axis++) {
            OptionalLong stride = path.stride(axis);
            if (stride.isPresent()) {
                point.set(
                        axis,
                        Offsets.plus(
                                times(offset, stride.getAsLong()),
                                path.vertices().coordinate(0, axis)));
            }
        }
        return point;
    }

    static Expr times(Expr offset, long factor) {
        if (factor == 0) {
            return Constant.index(0);
        }
        return factor == 1 ? offset : Exprs.multiply(offset, Constant.index(factor));
    }

    private static Cell masked(Cell cell, Mask mask, List<Expr> place) {
        return cell.when(Cell.read(mask, place, NullSet.NONE).value(), cell.fill());
    }

    /** The cell with bands for its coordinates, which lie in the box, in front of its own. */
    private static Cell located(Cell cell, List<Expr> point, Domain box) {
        List<StructType.Field> fields = new ArrayList<>();
        List<Lane> lanes = new ArrayList<>();
        for (int axis = 0; axis < point.size(); axis++) {
            Atom type = Integers.fits(box.interval(axis), Atom.LONG) ? Atom.LONG : Atom.INT64;
            fields.add(new StructType.Field("d" + (axis + 1), type));
            lanes.add(Lane.of(Exprs.convert(point.get(axis), type)));
        }
        fields.addAll(
                cell.type() instanceof StructType struct
                        ? struct.fields()
                        : List.of(new StructType.Field("value", cell.type())));
        lanes.addAll(cell.lanes());
        StructType type = new StructType(fields);
        if (Set.copyOf(type.names()).size() < fields.size()) {
            throw ErrorCode.REPEATED_NAME
                    .error("with coordinates would give two bands of %s one name", type)
                    .advise("Number the array's bands instead, as in {a.0, a.1}.");
        }
        return new Cell(type, lanes, cell.nulls(), cell.nullFill());
    }
}
