package io.tilefuse.engine.mosaic;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.binder.warp.Resampling;
import io.tilefuse.binder.warp.UprightGrid;
import io.tilefuse.binder.warp.UprightGrid.MapBounds;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.ingest.join.SourceVariable;
import io.tilefuse.ingest.join.TargetGrid;
import io.tilefuse.ingest.join.WorkerThreads;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.RegularNumbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A lattice with north up, as {@code --crs} and {@code --step} name it. It has no edges: each file gets the cells that
 * lie within the box around it. As in {@code regrid}, a cell's corner lies at the north-west corner of the first files.
 */
final class SteppedGrid implements TargetGrid {
    /** A file that reaches into a cell by less than this share of it only touches it. */
    private static final double ROUNDING = 1e-6;

    /** A point at which four cells meet. */
    record LatticeCorner(double x, double y) {}

    private final Optional<Crs> given;
    private final UprightGrid.Sides steps;
    private final Resampling method;
    private final Optional<MapFrame> stored;
    private Optional<LatticeCorner> corner;

    /**
     * @param given the system, unless it is that of the stored array or else of the first file
     * @param corner unless it is still to be chosen
     */
    SteppedGrid(
            Optional<Crs> given,
            UprightGrid.Sides steps,
            Resampling method,
            Optional<MapFrame> stored,
            Optional<LatticeCorner> corner) {
        this.given = given;
        this.steps = steps;
        this.method = method;
        this.stored = stored.filter(map -> map.rotation().isEmpty()
                && given.map(crs -> map.grid()
                                .system()
                                .filter(own -> ReferenceSystems.same(own, crs))
                                .isPresent())
                        .orElse(true));
        this.corner = corner;
    }

    /** It is known once files have been regridded. */
    Optional<LatticeCorner> corner() {
        return corner;
    }

    @Override
    public Regridded regrid(List<SourceVariable> sources, WorkerThreads threads) {
        MapFrame plane = planeOf(stored.orElseGet(() -> MapFrame.of(sources.get(0))));
        List<MapBounds> boxes = new ArrayList<>();
        stored.ifPresent(map -> boxes.add(map.boundsIn(plane)));
        boxes.addAll(MapFrame.forEach(sources, threads, file -> file.boundsIn(plane)));
        List<MapBounds> placed = withinOneTurn(boxes, plane.grid().period());
        MapBounds first = stored.isPresent() ? placed.get(0) : hull(placed);
        LatticeCorner anchor = corner.orElse(new LatticeCorner(first.west(), first.north()));
        corner = Optional.of(anchor);
        List<SourceVariable> regridded = new ArrayList<>();
        for (MapBounds box : placed.subList(placed.size() - sources.size(), placed.size())) {
            MapFrame window = new MapFrame(
                    plane.x().with(cells(anchor.x(), steps.x(), box.west(), box.east())),
                    plane.y().with(cells(anchor.y(), -steps.y(), box.north(), box.south())),
                    plane.crs(),
                    Optional.empty());
            regridded.add(window.receive(sources.get(regridded.size()), window.cells(), method));
        }
        return new Regridded(regridded, regridded.get(0));
    }

    /** A map of one cell that has the axes and the system of the result. */
    private MapFrame planeOf(MapFrame first) {
        Numbers cell = new RegularNumbers(0, 1, 1);
        if (given.isEmpty() && first.rotation().isEmpty() && first.x().numbers().isPresent()) {
            return new MapFrame(first.x().with(cell), first.y().with(cell), first.crs(), Optional.empty());
        }
        MapGrid grid = MapGrid.of(cell, cell, given.or(first.grid()::system));
        return new MapFrame(grid.axis(Axis.Role.X), grid.axis(Axis.Role.Y), grid.system(), Optional.empty());
    }

    /** Boxes on both sides of the date line come together, and one that crosses the edge of a whole globe gets all of it. */
    private List<MapBounds> withinOneTurn(List<MapBounds> boxes, double period) {
        if (period == 0) {
            return boxes;
        }
        MapBounds first = boxes.get(0);
        List<MapBounds> near = boxes.stream()
                .map(box -> {
                    double shift =
                            period * Math.rint((first.west() + first.east() - box.west() - box.east()) / 2 / period);
                    return new MapBounds(box.west() + shift, box.south(), box.east() + shift, box.north());
                })
                .toList();
        List<MapBounds> narrower = width(hull(near)) < width(hull(boxes)) - steps.x() ? near : boxes;
        double west = width(first) > period - steps.x()
                ? first.west()
                : hull(narrower).west();
        double slack = steps.x() / 2;
        return narrower.stream()
                .map(box -> box.west() < west - slack || box.east() > west + period + slack
                        ? new MapBounds(west, box.south(), west + period, box.north())
                        : box)
                .toList();
    }

    private static double width(MapBounds box) {
        return box.east() - box.west();
    }

    private static MapBounds hull(List<MapBounds> boxes) {
        return boxes.stream()
                .reduce((a, b) -> new MapBounds(
                        Math.min(a.west(), b.west()),
                        Math.min(a.south(), b.south()),
                        Math.max(a.east(), b.east()),
                        Math.max(a.north(), b.north())))
                .orElseThrow();
    }

    /** The cells of the lattice to which a file between two edges can give a value. There is at least one. */
    private Numbers cells(double origin, double step, double from, double to) {
        double reach = method.interpolates() ? 0.5 - ROUNDING : ROUNDING;
        double first = Math.floor((from - origin) / step + reach);
        double count = Math.max(1, Math.ceil((to - origin) / step - reach) - first);
        if (!(count <= Coordinates.MOST_LISTED)) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error(
                            "a grid may have at most %,d cells along each side, not %,.0f",
                            Coordinates.MOST_LISTED, count)
                    .advise("--step is in the units of the CRS, such as metres or degrees.");
        }
        return new RegularNumbers(origin + (first + 0.5) * step, step, (long) count);
    }
}
