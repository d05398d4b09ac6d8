package io.tilefuse.binder.along;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.cell.Aggregation;
import io.tilefuse.binder.cell.Bandwise;
import io.tilefuse.binder.cell.CellFunctions;
import io.tilefuse.binder.cell.CondensedPoints;
import io.tilefuse.binder.cell.Pick;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.LookupTables;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Groups;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Prefixes;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** {@code interpolate}: each missing cell on the line between the last cell before it and the first after it. */
public record GapFilling(BoundCells array, int axis, Position position) {
    /** Floats stay floats, and other cells become doubles. A gap at either end stays. */
    public BoundCells filled() {
        Function<Expr, Expr> coordinate = coordinates();
        return BoundCells.tabulate(array.axes(), place -> {
            Index step = place.get(axis);
            Expr last = Constant.index(step.extent() - 1);
            List<Cell> before = nearest(place, coordinate, UnaryOperator.identity());
            List<Cell> after = nearest(place, coordinate, offset -> Offsets.minus(last, offset));
            Expr here = coordinate.apply(step);
            return Bandwise.map(
                            "interpolate",
                            List.of(array.at(place), before.get(0), before.get(1), after.get(0), after.get(1)),
                            band -> between(band, here))
                    .derivedFrom(List.of(Cell.MISSING));
        });
    }

    /** The last cell that is there so far, and its coordinate, if the axis is gone through in some direction. */
    private List<Cell> nearest(List<Index> place, Function<Expr, Expr> coordinate, UnaryOperator<Expr> direction) {
        Index step = new Index(place.get(axis).extent());
        CondensedPoints.Share soFar =
                new CondensedPoints.Share(new Prefixes(Groups.whole(step.extent())), direction.apply(place.get(axis)));
        Aggregation scan = new Aggregation(
                new CondensedPoints(List.of(step), List.of(soFar), true), Constant.TRUE, false, position);
        List<Expr> offsets = new ArrayList<>(place);
        offsets.set(axis, direction.apply(step));
        Cell cell = array.at(offsets);
        Cell where = Cell.of(coordinate.apply(offsets.get(axis)));
        return List.of(Pick.LAST.of(scan, cell), cell.mapBands(band -> {
            CellFunctions.atom("interpolate", band);
            return Pick.LAST.by(scan, where, band);
        }));
    }

    /** The band has the cell itself, and then the value and the coordinate of each neighbour. */
    private static Cell between(List<Cell> band, Expr here) {
        Cell own = band.get(0);
        Atom type = own.type() == Atom.FLOAT ? Atom.FLOAT : Atom.DOUBLE;
        Expr first = Exprs.convert(band.get(1).value(), Atom.DOUBLE);
        Expr second = Exprs.convert(band.get(3).value(), Atom.DOUBLE);
        Expr from = band.get(2).value();
        Expr share = Exprs.divide(
                Exprs.subtract(here, from), Exprs.subtract(band.get(4).value(), from));
        Expr line = Exprs.add(first, Exprs.multiply(Exprs.subtract(second, first), share));
        Expr value = Exprs.select(
                CellFunctions.isNull(own).value(), Exprs.convert(line, type), Exprs.convert(own.value(), type));
        return Cell.of(
                own.lane()
                        .like(value)
                        .missingWhere(
                                Exprs.or(band.get(1).anyMissing(), band.get(3).anyMissing())),
                NullSet.NONE);
    }

    /** The coordinate at an offset, as a double. Without any, the steps are evenly spaced. */
    private Function<Expr, Expr> coordinates() {
        Axis meaning = array.axes().get(axis).meaning().withoutMesh();
        if (meaning.coordinates()
                .filter(all -> !(all instanceof RegularNumbers))
                .isEmpty()) {
            return offset -> Exprs.convert(offset, Atom.DOUBLE);
        }
        LongToDoubleFunction at = meaning.times()
                .<LongToDoubleFunction>map(times -> n -> (double) (times.get(n) - times.get(0)))
                .or(() -> meaning.numbers().map(numbers -> meaning.unwrapped()::get))
                .orElseThrow(() -> refusal(meaning, "are texts"));
        double[] all = Coordinates.listing(array.axes().get(axis).extent())
                .mapToDouble(at)
                .toArray();
        double direction = all[all.length - 1] - all[0];
        if (!IntStream.range(1, all.length).allMatch(n -> (all[n] - all[n - 1]) * direction > 0)) {
            throw refusal(meaning, "are not in order");
        }
        return offset -> LookupTables.read(Atom.DOUBLE, all, offset);
    }

    private static RasqlException refusal(Axis axis, String why) {
        return ErrorCode.BAD_OPERAND
                .error("cells cannot be interpolated along %s, whose coordinates %s", axis.name(), why)
                .advise("To take the steps as evenly spaced, use without_coordinates.");
    }
}
