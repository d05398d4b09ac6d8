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
import java.util.function.Function;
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
    private static final int CORNERS = MapSpot.CORNERS;

    private final MapAxes map;
    private final int axis;
    private final List<Optional<MapSpot>> spots;
    private final Comparator<MapSpot.Place> tileByTile;

    /** @param points for each, the x and y that it has in the array's system. A world map may show it twice, or not at all */
    public PointSamples(MapAxes map, List<List<double[]>> points) {
        Function<double[], Optional<MapSpot>> finder = MapSpot.finder(map);
        TileFaces down = TileFaces.of(map.array(), map.y());
        TileFaces across = TileFaces.of(map.array(), map.x());
        this.tileByTile = Comparator.comparingLong((MapSpot.Place cell) -> down.tileOf(cell.row()))
                .thenComparingLong(cell -> across.tileOf(cell.column()))
                .thenComparingInt(MapSpot.Place::row)
                .thenComparingInt(MapSpot.Place::column);
        this.map = map;
        this.axis = Math.min(map.x(), map.y());
        this.spots = points.stream()
                .map(images -> images.stream()
                        .flatMap(point -> finder.apply(point).stream())
                        .findFirst())
                .toList();
    }

    /** The cell that holds each point. */
    public BoundCells nearest(Axis points) {
        List<MapSpot.Place> cells = cellsUnder(onMap(), 1);
        Map<MapSpot.Place, Integer> offsets = offsetsOf(cells);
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
        List<MapSpot> blended = onMap();
        List<MapSpot.Place> cells = cellsUnder(blended, CORNERS);
        Map<MapSpot.Place, Integer> ofCells = offsetsOf(cells);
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
        Map<MapSpot, Integer> ofSpots = offsetsOf(blended);
        return inOrderOfPoints(values.blocking(), points, spot -> ofSpots.getOrDefault(spot, 0));
    }

    /** The result is NaN where the first corner is. */
    private static Cell blend(List<Cell> corners, List<MapSpot> spots, Index spot) {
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
    private List<MapSpot> onMap() {
        List<MapSpot> found = spots.stream()
                .flatMap(Optional::stream)
                .distinct()
                .sorted(Comparator.comparing(spot -> spot.corner(0), tileByTile))
                .toList();
        PlaceOnAxis first = new PlaceOnAxis(0, 0, 0);
        return found.isEmpty() ? List.of(MapSpot.of(first, first)) : found;
    }

    private List<MapSpot.Place> cellsUnder(List<MapSpot> some, int corners) {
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

    private BoundCells inOrderOfPoints(BoundCells values, Axis points, ToLongFunction<MapSpot> offset) {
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

    private BoundCells linedUp(BoundCells array, List<MapSpot.Place> cells) {
        return BoundCells.tabulate(axes(cells.size(), Axis.named("")), place -> {
                    Index cell = place.get(axis);
                    List<Expr> offsets = new ArrayList<>(place);
                    offsets.add(Math.max(map.x(), map.y()), cell);
                    offsets.set(
                            map.y(),
                            LookupTables.offset(
                                    cells.stream().mapToLong(MapSpot.Place::row).toArray(), cell));
                    offsets.set(
                            map.x(),
                            LookupTables.offset(
                                    cells.stream()
                                            .mapToLong(MapSpot.Place::column)
                                            .toArray(),
                                    cell));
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
