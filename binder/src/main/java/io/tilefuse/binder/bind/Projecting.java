package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.cell.Bandwise;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.binder.value.SharedMetadata;
import io.tilefuse.binder.value.Span;
import io.tilefuse.binder.warp.GridPair;
import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.binder.warp.Resampling;
import io.tilefuse.binder.warp.UprightGrid;
import io.tilefuse.binder.warp.Warp;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.tree.Constant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * rasdaman's {@code project}, which is told where a picture lies and warps it into another system. Its cells keep their type.
 *
 * <pre>
 * project(a, boundsIn, crsIn, crsOut [, method])
 * project(a, boundsIn, crsIn, boundsOut, crsOut, width, height [, method [, error]])
 * project(a, boundsIn, crsIn, boundsOut, crsOut, xres, yres [, method [, error]])
 * </pre>
 */
record Projecting(Binder binder, Expression.Call call) {
    private static final int SIZED_ARGUMENTS = 7;

    BoundCells project() {
        List<Expression> arguments = call.arguments();
        BoundCells array = binder.array(arguments.get(0));
        array.requireFixedLengths();
        if (array.dimension() != 2 || arguments.size() == SIZED_ARGUMENTS - 1) {
            throw ErrorCode.BAD_OPERAND
                    .error(
                            array.dimension() != 2
                                    ? "project takes an array of two axes"
                                    : "project needs both a width and a height")
                    .advise(
                            "For example: project(a, \"5,47,15,55\", \"EPSG:4326\", \"EPSG:3857\"). For further axes there is regrid.");
        }
        int x = array.axes().get(0).meaning().role() == Axis.Role.Y ? 1 : 0;
        BoundCells picture = northUp(array, 1 - x);
        MapGrid from = bounds(1)
                .grid(
                        (double) array.axes().get(x).extent(),
                        (double) array.axes().get(1 - x).extent(),
                        crs(2));
        boolean isSized = arguments.size() >= SIZED_ARGUMENTS;
        MapGrid to = isSized ? sized(from) : new UprightGrid(from, crs(3), Optional.empty(), Optional.empty()).choose();
        int methodAt = isSized ? SIZED_ARGUMENTS : 4;
        Resampling method = arguments.size() > methodAt
                ? Binder.at(
                        arguments.get(methodAt).position(), () -> Regridding.method(binder, arguments.get(methodAt)))
                : Resampling.NEAREST;
        // The error that rasdaman may make in placing a cell is checked, but ours is its own.
        arguments.stream().skip(SIZED_ARGUMENTS + 1).forEach(error -> number(error, "the error threshold"));
        new GridPair(from, to);
        List<Span> axes = new ArrayList<>(array.axes());
        axes.set(x, span(array, x, to.axis(Axis.Role.X), to));
        axes.set(1 - x, span(array, 1 - x, to.axis(Axis.Role.Y), to));
        BoundCells warped = new Warp(from, to, method).apply(picture, x, 1 - x, axes, call.position());
        Cell cell = Bandwise.map("project", List.of(array.cell(), warped.cell()), Projecting::inOwnType);
        return warped.with(new Cell(
                cell.type(), cell.lanes(), array.cell().nulls(), array.cell().nullFill()));
    }

    /** A picture's rows run from the north, which those of an imported array need not. */
    private static BoundCells northUp(BoundCells array, int y) {
        Span rows = array.axes().get(y);
        boolean rises = rows.meaning()
                        .withoutMesh()
                        .numbers()
                        .filter(all -> all.get(all.size() - 1) > all.get(0))
                        .isPresent()
                && array.frame().rotation().isEmpty();
        return rises ? array.through(y, rows, row -> Offsets.minus(Constant.index(rows.extent() - 1), row)) : array;
    }

    /** An array with coordinates gets the new ones, and any other only the new extents. */
    private static Span span(BoundCells array, int axis, Axis placed, MapGrid grid) {
        Span plain = Span.of(Constant.index(0), placed.numbers().orElseThrow().size());
        return array.hasCoordinates()
                ? plain.meaning(placed)
                        .in(Optional.of(new SharedMetadata(
                                grid.system(), Optional.empty(), array.frame().attributes())))
                : plain.meaning(array.axes().get(axis).meaning())
                        .in(array.axes().get(axis).frame());
    }

    /** Where there is nothing, an array that cannot have missing cells gets its fill value. */
    private static Cell inOwnType(List<Cell> band) {
        Cell own = band.get(0);
        Lane warped = Warp.rounded(band.get(1), own.value().type());
        return new Cell(own.value().type(), List.of(warped), own.nulls(), own.nullFill()).filled();
    }

    private MapGrid sized(MapGrid from) {
        BoundCells width = binder.cells(call.arguments().get(5));
        double x = number(call.arguments().get(5), "a width or a resolution");
        double y = number(call.arguments().get(6), "a height or a resolution");
        if (width.type() instanceof Atom type && !type.isFloating()) {
            return bounds(3).grid(x, Math.rint(y), crs(4));
        }
        UprightGrid.Sides steps = new UprightGrid.Sides(Math.abs(x), Math.abs(y));
        return new UprightGrid(from, crs(4), Optional.of(steps), Optional.of(bounds(3))).choose();
    }

    private double number(Expression written, String what) {
        return Binder.at(written.position(), () -> binder.evaluation().number(binder.bind(written), what));
    }

    private Optional<Crs> crs(int argument) {
        Expression written = call.arguments().get(argument);
        return Optional.of(Binder.at(written.position(), () -> ReferenceSystems.parse(binder.string(written))));
    }

    private UprightGrid.MapBounds bounds(int argument) {
        Expression written = call.arguments().get(argument);
        return Binder.at(written.position(), () -> {
            String text = binder.string(written);
            String number = "\\s*[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?\\s*";
            if (!text.matches(number + "(," + number + "){3}")) {
                throw ErrorCode.BAD_OPERAND.error("bounds are four numbers, as in \"xmin,ymin,xmax,ymax\"");
            }
            double[] box =
                    Stream.of(text.split(",")).mapToDouble(Double::parseDouble).toArray();
            return new UprightGrid.MapBounds(box[0], box[1], box[2], box[3]);
        });
    }
}
