package io.tilefuse.binder.warp;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.cell.CellFunctions;
import io.tilefuse.binder.map.LengthUnits;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.binder.value.Span;
import io.tilefuse.geometry.curvilinear.MeshCells;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.ops.Casts;
import io.tilefuse.model.remap.Remapper;
import io.tilefuse.model.remap.Remapping;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Blend;
import io.tilefuse.model.tree.Condense;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Operands;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;

/** A way from one grid to another. It serves {@code regrid} and {@code project}. */
public record Warp(MapGrid from, MapGrid to, Resampling method) implements Remapping {
    /** Rounded bounds may make a cell that goes round the globe a little wider than that. */
    private static final double MOST_TURNS = 1.01;

    public Warp {
        double period = to.axisPeriod();
        double widest = period > 0 ? widest(to.x()) : 0;
        if (widest > MOST_TURNS * period) {
            throw ErrorCode.BAD_OPERAND
                    .error("a cell of the new grid is %,.0f wide, and the whole globe only %,.0f", widest, period)
                    .advise("Steps and bounds are in the units of the new system, such as metres or degrees.");
        }
    }

    /** Requires that both grids have a system, or else that their axes have the same units. */
    public static void requireComparable(MapGrid from, MapGrid to, List<Axis> own, List<Axis> other) {
        if (from.system().isPresent() != to.system().isPresent()) {
            throw ErrorCode.BAD_CRS
                    .error(
                            "regrid cannot place the array, since %s has no CRS",
                            from.system().isEmpty() ? "it" : "the other grid")
                    .advise("Import a file that has one. For plain bounds in a known system, there is project.");
        }
        for (int n = 0; n < own.size() && from.system().isEmpty(); n++) {
            requireOneUnit(own.get(n), other.get(n));
        }
    }

    /** Without a system, coordinates are compared as they stand. */
    private static void requireOneUnit(Axis own, Axis other) {
        if (!own.unit().isEmpty() && !other.unit().isEmpty() && !LengthUnits.areSame(own.unit(), other.unit())) {
            throw ErrorCode.BAD_CRS
                    .error(
                            "regrid cannot place the array, since its %s is in %s, the other grid's is in %s, and neither has a CRS",
                            own.name(), own.unit(), other.unit())
                    .advise("Import files that have one, or that have the same units.");
        }
    }

    private static double widest(Numbers cells) {
        return LongStream.range(0, cells instanceof RegularNumbers ? 1 : cells.size())
                .mapToDouble(n -> cells.end(n) - cells.start(n))
                .max()
                .orElseThrow();
    }

    /**
     * An array on the other grid. Its cells are missing where the source has nothing to give.
     *
     * @param axes those of the result, of which the same two as in the array lie on the map
     */
    public BoundCells apply(BoundCells array, int x, int y, List<Span> axes, Position position) {
        Blend blend = new Blend(this, method.statistic());
        return BoundCells.tabulate(axes, place -> {
            List<Index> over = Index.over(from.cells());
            List<Expr> offsets = new ArrayList<>(place);
            offsets.set(y, over.get(0));
            offsets.set(x, over.get(1));
            return array.at(offsets).mapBands(band -> {
                Atom own = CellFunctions.atom("regridding", band);
                Expr value = CellFunctions.nanWhereAbsent(
                        band, method.picks() ? CellFunctions.exactInDouble(band.value(), position) : band.value());
                Expr result =
                        new Condense(blend, over, Optional.empty(), Operands.of(value, place.get(y), place.get(x)));
                Lane lane = method.picks()
                        ? new Lane(
                                Casts.cast(result, own),
                                Constant.FALSE,
                                band.lane().band())
                        : band.lane().like(result);
                boolean showsNan = lane.value().type().isFloating();
                return Cell.of(lane.missingWhere(showsNan ? Constant.FALSE : Exprs.isNan(result)), NullSet.NONE)
                        .derivedFrom(List.of(Cell.MISSING));
            });
        });
    }

    /** A band of the result in the type that it had before. Integers are rounded. */
    public static Lane rounded(Cell band, Atom type) {
        Lane warped = band.settled().lane();
        Expr value = warped.value();
        if (value.type().isFloating() && !type.isFloating()) {
            Expr rounded = Exprs.apply(
                    Primitive.FLOOR, Exprs.add(Exprs.convert(value, Atom.DOUBLE), Constant.of(Atom.DOUBLE, 0.5)));
            value = Exprs.min(
                    Exprs.max(rounded, Constant.of(Atom.DOUBLE, type.toDouble(type.least()))),
                    Constant.of(Atom.DOUBLE, type.toDouble(type.greatest())));
        }
        return warped.like(Casts.cast(value, type));
    }

    @Override
    public Domain target() {
        return to.cells();
    }

    @Override
    public void describe(LongConsumer numbers) {
        from.describe(numbers);
        to.describe(numbers);
        method.toString().chars().asLongStream().forEach(numbers);
    }

    @Override
    public Remapper open() {
        GridPair pair = new GridPair(from, to);
        return from.mesh() == null ? new WarpTaps(pair, method) : new MeshTaps(pair, MeshCells.of(from.mesh()), method);
    }

    @Override
    public String toString() {
        return method + " from " + from + " to " + to;
    }
}
