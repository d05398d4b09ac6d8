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
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * The values of a map at some points, along one axis that takes the place of the map's two.
 *
 * <p>Points come in any order, and reading them in that order would come back to each tile many times. So the cells that
 * they need are first lined up tile by tile, and kept. They are blended in that order too, and only the results are
 * put in the order of the points.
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
    private final Comparator<MapCell> tileByTile;

    /** @param points for each, the x and y that it has in the array's system. A world map may show it twice, or not at all */
    public PointSamples(MapAxes map, List<List<double[]>> points) {
        Ruler columns = new Ruler(map.xAxis());
        Ruler rows = new Ruler(map.yAxis());
        boolean periodic = map.xAxis().isLongitude();
        TileFaces down = TileFaces.of(map.array(), map.y());
        TileFaces across = TileFaces.of(map.array(), map.x());
        this.tileByTile = Comparator.comparingLong((MapCell cell) -> down.tileOf(cell.row))
                .thenComparingLong(cell -> across.tileOf(cell.column))
                .thenComparingInt(MapCell::row)
                .thenComparingInt(MapCell::column);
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
        List<MapCell> cells = cellsUnder(onMap(), 1);
        Map<MapCell, Integer> offsets = offsetsOf(cells);
        return inOrderOfPoints(linedUp(map.array(), cells), points, spot -> offsets.getOrDefault(spot.corner(0), 0));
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
        List<Spot> blended = onMap();
        List<MapCell> cells = cellsUnder(blended, CORNERS);
        Map<MapCell, Integer> ofCells = offsetsOf(cells);
        BoundCells kept = linedUp(array.with(reals), cells);
        List<BoundCells> corners = IntStream.range(0, CORNERS)
                .mapToObj(n -> picked(
                        kept,
                        blended.stream()
                                .mapToLong(spot -> ofCells.getOrDefault(spot.corner(n), 0))
                                .toArray()))
                .toList();
        BoundCells values = BoundCells.tabulate(
                corners.get(0).axes(),
                place -> blend(corners.stream().map(corner -> corner.at(place)).toList(), blended, place.get(axis)));
        Map<Spot, Integer> ofSpots = offsetsOf(blended);
        return inOrderOfPoints(values.blocking(), points, spot -> ofSpots.getOrDefault(spot, 0));
    }

    /** The result is NaN where the first corner is. */
    private static Cell blend(List<Cell> corners, List<Spot> spots, Index spot) {
        List<Expr> weights = IntStream.range(0, CORNERS)
                .mapToObj(n -> LookupTables.read(
                        Atom.DOUBLE,
                        spots.stream().mapToDouble(each -> each.weight(n)).toArray(),
                        spot))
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
            Expr mean = Exprs.convert(Exprs.divide(sum, total), own.value().type());
            lanes.add(own.like(Exprs.select(Exprs.isNan(own.value()), own.value(), mean)));
        }
        return new Cell(corners.get(0).type(), lanes, NullSet.NONE);
    }

    /** The points that are on the map, tile by tile. There is at least one, since an axis cannot be empty. */
    private List<Spot> onMap() {
        List<Spot> found = spots.stream()
                .flatMap(Optional::stream)
                .distinct()
                .sorted(Comparator.comparing(spot -> spot.corner(0), tileByTile))
                .toList();
        PlaceOnAxis first = new PlaceOnAxis(0, 0, 0);
        return found.isEmpty() ? List.of(new Spot(first, first)) : found;
    }

    private List<MapCell> cellsUnder(List<Spot> some, int corners) {
        return some.stream()
                .flatMap(spot -> IntStream.range(0, corners).mapToObj(spot::corner))
                .distinct()
                .sorted(tileByTile)
                .toList();
    }

    private static <T> Map<T, Integer> offsetsOf(List<T> distinct) {
        Map<T, Integer> offsets = new HashMap<>();
        distinct.forEach(each -> offsets.put(each, offsets.size()));
        return offsets;
    }

    private BoundCells inOrderOfPoints(BoundCells values, Axis points, ToLongFunction<Spot> offset) {
        long[] offsets = new long[spots.size()];
        byte[] off = new byte[spots.size()];
        for (int n = 0; n < off.length; n++) {
            offsets[n] = spots.get(n).map(offset::applyAsLong).orElse(0L);
            off[n] = (byte) (spots.get(n).isEmpty() ? 1 : 0);
        }
        BoundCells inOrder = picked(values, offsets);
        return BoundCells.tabulate(axes(off.length, points), place -> {
            Expr isOff = spots.stream().allMatch(Optional::isPresent)
                    ? Constant.FALSE
                    : LookupTables.read(Atom.BOOL, off, place.get(axis));
            return inOrder.at(place).derivedFrom(List.of(Cell.MISSING)).mapLanes(lane -> lane.alsoMissing(isOff));
        });
    }

    private BoundCells picked(BoundCells list, long[] offsets) {
        return list.through(
                axis, Span.of(Constant.index(0), offsets.length), step -> LookupTables.offset(offsets, step));
    }

    private BoundCells linedUp(BoundCells array, List<MapCell> cells) {
        return BoundCells.tabulate(axes(cells.size(), Axis.named("")), place -> {
                    Index cell = place.get(axis);
                    List<Expr> offsets = new ArrayList<>(place);
                    offsets.add(Math.max(map.x(), map.y()), cell);
                    offsets.set(
                            map.y(),
                            LookupTables.offset(
                                    cells.stream().mapToLong(MapCell::row).toArray(), cell));
                    offsets.set(
                            map.x(),
                            LookupTables.offset(
                                    cells.stream().mapToLong(MapCell::column).toArray(), cell));
                    return array.at(offsets);
                })
                .blocking();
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
