package io.tilefuse.ogc.algebra;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.binder.warp.Resampling;
import io.tilefuse.binder.warp.UprightGrid;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Restatement;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.space.Interval;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.CrsNames;
import io.tilefuse.ogc.coverage.GridCoverage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** {@code crsTransform}: chooses a grid in another system, and has rasql warp a map onto it. */
public record ReprojectedTerms(TreeAssembly trees, Position place, CoverageTerm source, Crs target) {
    private static final List<Axis.Role> X_THEN_Y = List.of(Axis.Role.X, Axis.Role.Y);
    private static final double ROUNDING = 1e-9;

    /** The method that is so named, alone or at the end of a URL. */
    public static Resampling method(String name) {
        return Resampling.named(name.substring(name.lastIndexOf('/') + 1)
                        .replaceFirst("(?i)-?neighbou?r$", "")
                        .replaceFirst("(?i)^linear$", "bilinear"))
                .orElseThrow(() -> ErrorCode.BAD_OPERAND
                        .error("there is no method of interpolation '%.100s'", name)
                        .advise(Suggestions.forName(
                                name,
                                Stream.of(Resampling.values())
                                        .map(Resampling::toString)
                                        .toList())));
    }

    /**
     * The map in the target's system.
     *
     * @param steps by the labels of the old axes or the new, as the box is. Either may be empty
     */
    public CoverageTerm reproject(Resampling method, Map<String, Double> steps, List<AxisSubset> box) {
        GridCoverage map = source.fixed().coverage();
        if (!map.isCurvilinear()
                && ReferenceSystems.same(MapOutline.systemOf(map), target)
                && steps.isEmpty()
                && box.isEmpty()) {
            return source;
        }
        if (map.axes().size() != 2) {
            throw ErrorCode.WRONG_DIMENSION
                    .error("only a map can be reprojected, and this has the axes %s", String.join(", ", map.labels()))
                    .advise("Slice the others first.");
        }
        List<Integer> order =
                X_THEN_Y.stream().map(role -> map.axisWith(role).orElseThrow()).toList();
        GridCoverage upright = map.withAxes(order.stream().map(map.axes()::get).toList());
        MapGrid cells =
                MapGrid.of(upright.axes().get(0).toAxis(), upright.axes().get(1).toAxis(), map.crs(), Optional.empty());
        Optional<UprightGrid.Sides> sides = sides(steps);
        Optional<MapOutline> bounds = box.isEmpty()
                ? sides.map(given -> widened(reach(cells), given))
                : Optional.of(given(box, reach(cells)));
        MapGrid grid = new UprightGrid(
                        cells,
                        Optional.of(target),
                        sides,
                        bounds.map(edges ->
                                new UprightGrid.MapBounds(edges.west(), edges.south(), edges.east(), edges.north())))
                .choose();
        GridCoverage result = new GridCoverage(
                map.id(),
                List.of(axis(Axis.Role.X, grid.x()), axis(Axis.Role.Y, grid.y())),
                map.bands(),
                Optional.of(target),
                map.attributes());
        CoverageTerm turned = source.with(Trees.restated(source.tree(), new Restatement.Reordered(order)));
        CoverageTerm warped = !map.isCurvilinear() && upright.axes().stream().allMatch(CoverageAxis::isRegular)
                ? turned.padded(tree -> project(tree, upright, result, method))
                : turned.with(regrid(turned.tree(), upright, result, method)).missing(true);
        return warped.with(warped.tree(), result).withFlipped(Set.of());
    }

    /** Keeps the cells' type, as rasdaman does. It takes a picture whose rows run from the north. */
    private Expression project(Expression tree, GridCoverage from, GridCoverage to, Resampling method) {
        Expression eastwards = from.axes().get(0).step().orElseThrow() > 0 ? tree : Trees.flip(place, tree, 0);
        return Trees.call(
                place,
                "project",
                from.axes().get(1).step().orElseThrow() < 0 ? eastwards : Trees.flip(place, eastwards, 1),
                bounds(from),
                system(from),
                bounds(to),
                system(to),
                Trees.integer(to.axes().get(0).size()),
                Trees.integer(to.axes().get(1).size()),
                Trees.text(method.toString()));
    }

    /** For a grid that a box does not describe, such as a Gaussian or a curvilinear one. */
    private Expression regrid(Expression tree, GridCoverage from, GridCoverage to, Resampling method) {
        MapOutline box = MapOutline.of(to);
        Expression described = Trees.restated(tree, new Restatement.DescribedBy(from.toMetadata()));
        Expression warped = Trees.call(
                place,
                "regrid",
                Trees.restated(described, Restatement.Simply.WITH_MISSING),
                Trees.call(place, "crs", system(to)),
                Trees.call(
                        place,
                        "step",
                        to.axes().stream()
                                .map(axis -> Trees.real(Math.abs(axis.step().orElseThrow())))
                                .toArray(Expression[]::new)),
                Trees.call(
                        place,
                        "bounds",
                        Trees.real(box.west()),
                        Trees.real(box.south()),
                        Trees.real(box.east()),
                        Trees.real(box.north())),
                Trees.text(method.toString()));
        return Trees.restated(warped, Restatement.Simply.BARE);
    }

    private static Expression bounds(GridCoverage map) {
        MapOutline box = MapOutline.of(map);
        return Trees.text(box.west() + "," + box.south() + "," + box.east() + "," + box.north());
    }

    private static Expression system(GridCoverage map) {
        Crs crs = map.crs().orElseThrow();
        return Trees.text(crs.epsg().isPresent() || crs.wkt().isEmpty() ? ReferenceSystems.describe(crs) : crs.wkt());
    }

    private CoverageAxis axis(Axis.Role role, Numbers centres) {
        Axis axis = new Axis(
                label(role), role, ReferenceSystems.unit(Optional.of(target), role), Optional.of(centres), Map.of());
        return CoverageAxis.of(axis, new Interval(0, centres.size() - 1));
    }

    private String label(Axis.Role role) {
        List<String> labels = ReferenceSystems.isGeographic(target)
                ? List.of("Lon", "Lat")
                : ReferenceSystems.wkt(target).contains("UTM zone") ? List.of("E", "N") : List.of("X", "Y");
        return labels.get(X_THEN_Y.indexOf(role));
    }

    private Axis.Role role(String written) {
        return X_THEN_Y.stream()
                .filter(role ->
                        CoverageAxis.ofIndices(label(role), new Interval(0, 0)).answersTo(written))
                .findFirst()
                .orElseGet(() -> source.axes()
                        .get(source.coverage().axis(written))
                        .meaning()
                        .role());
    }

    /** One step serves for both sides. */
    private Optional<UprightGrid.Sides> sides(Map<String, Double> steps) {
        Map<Axis.Role, Double> sides = new TreeMap<>();
        steps.forEach((label, step) -> {
            if (sides.put(role(label), Math.abs(step)) != null || step == 0 || !Double.isFinite(step)) {
                throw ErrorCode.BAD_OPERAND.error("the axis %s needs one step, which must not be 0", label);
            }
        });
        return sides.values().stream()
                .findFirst()
                .map(any -> new UprightGrid.Sides(
                        sides.getOrDefault(Axis.Role.X, any), sides.getOrDefault(Axis.Role.Y, any)));
    }

    /** The box around the map in the new system. The outline of a curvilinear grid need not enclose it. */
    private MapOutline reach(MapGrid cells) {
        GridCoverage map = source.coverage();
        if (!map.isCurvilinear()) {
            return MapOutline.of(map).carried(MapOutline.systemOf(map), target, 0);
        }
        MapGrid around = new UprightGrid(cells, Optional.of(target), Optional.empty(), Optional.empty()).choose();
        return new MapOutline(
                around.x().start(0),
                around.y().start(around.y().size() - 1),
                around.x().end(around.x().size() - 1),
                around.y().end(0));
    }

    private static MapOutline widened(MapOutline box, UprightGrid.Sides steps) {
        return new MapOutline(
                Math.floor(box.west() / steps.x() + ROUNDING) * steps.x(),
                Math.floor(box.south() / steps.y() + ROUNDING) * steps.y(),
                Math.ceil(box.east() / steps.x() - ROUNDING) * steps.x(),
                Math.ceil(box.north() / steps.y() - ROUNDING) * steps.y());
    }

    /** What is left open is as the map reaches. */
    private MapOutline given(List<AxisSubset> trims, MapOutline reach) {
        MapOutline box = reach;
        for (AxisSubset trim : trims) {
            Axis.Role role = trim.blaming(() -> role(trim.label()));
            if (trim.crs()
                    .filter(name -> !ReferenceSystems.same(CrsNames.parse(name), target))
                    .isPresent()) {
                throw ErrorCode.BAD_CRS.error("the box must be in the new CRS").at(trim.place());
            }
            double lo = trim.lo().map(trees::number).orElse(box.lower(role));
            double hi = trim.hi().map(trees::number).orElse(box.upper(role));
            if (!(lo < hi)) {
                throw ErrorCode.BAD_INTERVAL
                        .error("the lower bound of %s must be below the upper", trim.label())
                        .at(trim.place());
            }
            box = box.with(role, lo, hi);
        }
        return box;
    }
}
