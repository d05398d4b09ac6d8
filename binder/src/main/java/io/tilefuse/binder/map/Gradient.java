package io.tilefuse.binder.map;

import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.cell.CellFunctions;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.MetadataFlow;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Orientation;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import io.tilefuse.optimizer.analysis.Costs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * How much a surface rises for each unit eastwards and northwards, by Horn's weights on the eight cells around. Both are
 * NaN unless all nine cells are there.
 */
record Gradient(Expr east, Expr north) {
    /** Heights that take more operations than this are computed once and kept, and not again for each neighbour. */
    private static final int CHEAP = 16;

    private static final Constant NAN = Constant.of(Atom.DOUBLE, Double.NaN);

    /**
     * The array that a function makes of the gradient at each cell.
     *
     * @param purpose what needs it, for errors
     */
    static BoundCells map(BoundCells surface, String purpose, Function<Gradient, Cell> function) {
        CellFunctions.atom(purpose, surface.cell());
        surface.requireFixedLengths();
        BoundCells heights = heights(surface);
        if (surface.dimension() == 2 && !surface.hasCoordinates()) {
            Orientation picture = Orientation.of(MetadataFlow.of(surface));
            Window window = new Window(heights, picture.x(), picture.y(), false);
            return BoundCells.tabulate(
                    surface.axes(),
                    place -> function.apply(
                            window.at(place, Constant.of(Atom.DOUBLE, 2), Constant.of(Atom.DOUBLE, -2))));
        }
        MapAxes map = MapAxes.of(surface, purpose);
        GroundSteps steps = new GroundSteps(map, surface.cell().lane().band().text(Band.UNITS));
        Window window = new Window(heights, map.x(), map.y(), steps.goesRound());
        return BoundCells.tabulate(
                surface.axes(),
                place -> function.apply(window.at(
                        place,
                        steps.eastwards(place.get(map.x()), place.get(map.y())),
                        steps.northwards(place.get(map.y())))));
    }

    /** As doubles, with NaN for those that are missing. */
    private static BoundCells heights(BoundCells surface) {
        Cell cell = surface.cell();
        BoundCells heights = surface.with(Cell.of(
                Exprs.select(CellFunctions.isNull(cell).value(), NAN, Exprs.convert(cell.value(), Atom.DOUBLE))));
        return new Costs().of(cell.value()) > CHEAP ? heights.blocking() : heights;
    }

    /** @param goesRound whether the last column lies beside the first */
    private record Window(BoundCells heights, int x, int y, boolean goesRound) {
        /** The distances are those between a cell's two neighbours. */
        Gradient at(List<Index> place, Expr eastwards, Expr northwards) {
            Expr[][] around = new Expr[3][3];
            for (int n = 0; n < 9; n++) {
                around[n / 3][n % 3] = height(place, n % 3 - 1, n / 3 - 1);
            }
            Expr alongX = weighted(n -> Exprs.subtract(around[n][2], around[n][0]));
            Expr alongY = weighted(n -> Exprs.subtract(around[2][n], around[0][n]));
            Expr east = Exprs.divide(alongX, eastwards);
            Expr north = Exprs.divide(alongY, northwards);
            Expr lacking = Exprs.or(Exprs.isNan(around[1][1]), Exprs.or(Exprs.isNan(east), Exprs.isNan(north)));
            return new Gradient(Exprs.select(lacking, NAN, east), Exprs.select(lacking, NAN, north));
        }

        private static Expr weighted(IntFunction<Expr> difference) {
            Expr middle = difference.apply(1);
            Expr sum = Exprs.add(Exprs.add(difference.apply(0), difference.apply(2)), Exprs.add(middle, middle));
            return Exprs.multiply(sum, Constant.of(Atom.DOUBLE, 0.25));
        }

        private Expr height(List<Index> place, int columns, int rows) {
            List<Expr> offsets = new ArrayList<>(place);
            offsets.set(y, Offsets.plus(place.get(y), rows));
            Expr beyond = NAN;
            if (goesRound && columns != 0) {
                offsets.set(x, Constant.index(columns < 0 ? place.get(x).extent() - 1 : 0));
                beyond =
                        Exprs.select(heights.holds(offsets), heights.at(offsets).value(), NAN);
            }
            offsets.set(x, Offsets.plus(place.get(x), columns));
            return Exprs.select(heights.holds(offsets), heights.at(offsets).value(), beyond);
        }
    }
}
