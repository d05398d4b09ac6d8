package io.tilefuse.binder.map;

import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.cell.CellFunctions;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.binder.value.LookupTables;
import io.tilefuse.binder.value.Span;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * The values of a map at some points, along one axis that takes the place of the map's two.
 *
 * <p>Points come in any order, and reading them in that order would come back to each tile many times. So the cells that
 * they need are first lined up tile by tile, and kept. The result is then read from those.
 */
public final class PointSamples {
    /** A point on the map. Its corners are the four cells around it, and the first of them holds it. */
    private record Spot(PlaceOnAxis x, PlaceOnAxis y) {
        MapCell corner(int n) {
            return new MapCell(n / 2 == 0 ? y.offset() : y.neighbour(), n % 2 == 0 ? x.offset() : x.neighbour());
        }

        double weight(int n) {
            return (n / 2 == 0 ? 1 - y.share() : y.share()) * (n % 2 == 0 ? 1 - x.share() : x.share());
        }
    }

    private record MapCell(int row, int column) {}

    private static final int CORNERS = 4;

    private final MapAxes map;
    private final int axis;
    private final List<Optional<Spot>> spots;

    /** @param points for each, the x and y that it has in the array's system. A world map may show it twice, or not at all */
    public PointSamples(MapAxes map, List<List<double[]>> points) {
        Ruler columns = new Ruler(map.xAxis());
        Ruler rows = new Ruler(map.yAxis());
        boolean periodic = map.xAxis().isLongitude();
        this.map = map;
        this.axis = Math.min(map.x(), map.y());
        this.spots = points.stream()
                .map(images -> images.stream()
                        .flatMap(point -> PlaceOnAxis.find(columns, periodic, point[0])
                                .flatMap(x ->
                                        PlaceOnAxis.find(rows, false, point[1]).map(y -> new Spot(x, y)))
                                .stream())
                        .findFirst())
                .toList();
    }

    /** The cell that holds each point. */
    public BoundCells nearest(Axis points) {
        return sample(map.array(), points, 1, (corners, point) -> corners.get(0));
    }

    /** Interpolated between the four centres around each point. Missing cells lose their weight. */
    public BoundCells linear(Axis points) {
        BoundCells array = map.array();
        Cell reals = array.cell().mapBands(band -> {
            Atom type = Atom.FLOAT.holds(CellFunctions.atom("linear", band)) ? Atom.FLOAT : Atom.DOUBLE;
            Expr value = Exprs.select(
                    CellFunctions.isNull(band).value(),
                    Constant.of(type, Double.NaN),
                    Exprs.convert(band.value(), type));
            return Cell.of(new Lane(value, Constant.FALSE, band.lane().band().withoutNodata()), NullSet.NONE);
        });
        return sample(array.with(reals), points, CORNERS, this::blend);
    }

    private Cell blend(List<Cell> corners, Index point) {
        List<Expr> weights = IntStream.range(0, CORNERS)
                .mapToObj(n -> LookupTables.read(
                        Atom.DOUBLE,
                        spots.stream()
                                .mapToDouble(
                                        spot -> spot.map(on -> on.weight(n)).orElse(0.0))
                                .toArray(),
                        point))
                .toList();
        Constant zero = Constant.zero(Atom.DOUBLE);
        List<Lane> lanes = new ArrayList<>();
        for (Lane own : corners.get(0).lanes()) {
            Expr sum = zero;
            Expr total = zero;
            for (int n = 0; n < CORNERS; n++) {
                Expr value = Exprs.convert(corners.get(n).values().get(lanes.size()), Atom.DOUBLE);
                Expr lost = Exprs.or(Exprs.isNan(value), Exprs.isZero(weights.get(n)));
                sum = Exprs.add(sum, Exprs.select(lost, zero, Exprs.multiply(value, weights.get(n))));
                total = Exprs.add(total, Exprs.select(lost, zero, weights.get(n)));
            }
            lanes.add(new Lane(
                    Exprs.convert(Exprs.divide(sum, total), own.value().type()), Exprs.isNan(own.value()), own.band()));
        }
        return new Cell(corners.get(0).type(), lanes, NullSet.NONE);
    }

    private BoundCells sample(BoundCells array, Axis points, int corners, BiFunction<List<Cell>, Index, Cell> value) {
        List<MapCell> needed = needed(corners);
        Map<MapCell, Integer> places = new HashMap<>();
        needed.forEach(cell -> places.put(cell, places.size()));
        BoundCells kept = linedUp(array, needed).blocking();
        byte[] off = new byte[spots.size()];
        IntStream.range(0, off.length)
                .forEach(n -> off[n] = (byte) (spots.get(n).isEmpty() ? 1 : 0));
        return BoundCells.tabulate(axes(off.length, points), place -> {
            Index point = place.get(axis);
            List<Cell> cells = new ArrayList<>();
            for (int n = 0; n < corners; n++) {
                int corner = n;
                long[] table = spots.stream()
                        .mapToLong(spot ->
                                spot.map(on -> places.get(on.corner(corner))).orElse(0))
                        .toArray();
                List<Expr> offsets = new ArrayList<>(place);
                offsets.set(axis, LookupTables.offset(table, point));
                cells.add(kept.at(offsets));
            }
            Expr isOff =
                    spots.contains(Optional.<Spot>empty()) ? LookupTables.read(Atom.BOOL, off, point) : Constant.FALSE;
            return value.apply(cells, point)
                    .derivedFrom(List.of(Cell.MISSING))
                    .mapLanes(lane -> lane.alsoMissing(isOff));
        });
    }

    /** Each cell once, and those of one tile together. There is at least one, since an axis cannot be empty. */
    private List<MapCell> needed(int corners) {
        TileFaces rows = TileFaces.of(map.array(), map.y());
        TileFaces columns = TileFaces.of(map.array(), map.x());
        List<MapCell> cells = spots.stream()
                .flatMap(Optional::stream)
                .flatMap(spot -> IntStream.range(0, corners).mapToObj(spot::corner))
                .distinct()
                .sorted(Comparator.comparingLong((MapCell cell) -> rows.tileOf(cell.row))
                        .thenComparingLong(cell -> columns.tileOf(cell.column))
                        .thenComparingInt(MapCell::row)
                        .thenComparingInt(MapCell::column))
                .toList();
        return cells.isEmpty() ? List.of(new MapCell(0, 0)) : cells;
    }

    private BoundCells linedUp(BoundCells array, List<MapCell> cells) {
        return BoundCells.tabulate(axes(cells.size(), Axis.named("")), place -> {
            Index cell = place.get(axis);
            List<Expr> offsets = new ArrayList<>(place);
            offsets.add(Math.max(map.x(), map.y()), cell);
            offsets.set(
                    map.y(),
                    LookupTables.offset(cells.stream().mapToLong(MapCell::row).toArray(), cell));
            offsets.set(
                    map.x(),
                    LookupTables.offset(
                            cells.stream().mapToLong(MapCell::column).toArray(), cell));
            return array.at(offsets);
        });
    }

    private List<Span> axes(int count, Axis meaning) {
        List<Span> axes = new ArrayList<>(map.array().axes());
        axes.set(
                axis,
                Span.of(Constant.index(0), count)
                        .meaning(meaning)
                        .in(Optional.of(map.array().frame())));
        axes.remove(Math.max(map.x(), map.y()));
        return axes;
    }
}
