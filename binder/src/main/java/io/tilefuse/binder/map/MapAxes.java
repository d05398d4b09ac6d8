package io.tilefuse.binder.map;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.locate.Locator;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.LookupTables;
import io.tilefuse.binder.value.SharedMetadata;
import io.tilefuse.binder.value.Span;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.geometry.crs.Transform;
import io.tilefuse.geometry.curvilinear.MeshCells;
import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.type.NullSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The two axes of an array that lie on a map, by their numbers. */
public record MapAxes(BoundCells array, int x, int y) {
    private static final Axis ALL_LONGITUDES =
            new Axis("lon", Axis.Role.X, Axis.EAST, Optional.of(new RegularNumbers(-179.5, 1, 360)), Map.of());

    /**
     * Finds the horizontal axes of an array.
     *
     * @param purpose what needs them, for the error if the array has none
     */
    public static MapAxes of(BoundCells array, String purpose) {
        if (MeshAxes.ofMap(array.meanings()).isPresent()) {
            throw ErrorCode.NO_COORDINATES
                    .error("%s needs a grid whose rows and columns are straight, and this one is curvilinear", purpose)
                    .advise("Put it on such a grid first, as in regrid(a, step(0.25), bilinear).");
        }
        return evenIfCurved(array, purpose);
    }

    public static MapAxes evenIfCurved(BoundCells array, String purpose) {
        requireUpright(array);
        return evenIfRotated(array, purpose);
    }

    public static MapAxes evenIfRotated(BoundCells array, String purpose) {
        return MeshAxes.ofMap(array.meanings())
                .map(mesh -> new MapAxes(array, mesh.x(), mesh.y()))
                .orElseGet(
                        () -> new MapAxes(array, find(array, Axis.Role.X, purpose), find(array, Axis.Role.Y, purpose)));
    }

    /** A map that has nothing but its axes. */
    public static MapAxes of(Axis x, Axis y, Optional<Crs> crs) {
        Optional<SharedMetadata> frame = Optional.of(new SharedMetadata(crs, Optional.empty(), Map.of()));
        List<Span> axes = Stream.of(y, x)
                .map(axis -> Span.of(
                                Constant.index(0), axis.numbers().orElseThrow().size())
                        .meaning(axis)
                        .in(frame))
                .toList();
        return new MapAxes(BoundCells.tabulate(axes, place -> Cell.MISSING), 1, 0);
    }

    public static void requireUpright(BoundCells array) {
        if (array.frame().rotation().isPresent()) {
            throw ErrorCode.NO_COORDINATES
                    .error("this array's grid is rotated, so its rows and columns have no coordinates of their own")
                    .advise("Select by index, as in a[x(0:99), y(0:99)], or turn it north up with regrid(a).");
        }
    }

    private static int find(BoundCells array, Axis.Role role, String purpose) {
        return IntStream.range(0, array.dimension())
                .filter(n -> array.axes().get(n).meaning().role() == role
                        && array.axes().get(n).meaning().numbers().isPresent())
                .findFirst()
                .orElseThrow(() -> ErrorCode.NO_COORDINATES
                        .error("%s needs an array with x and y coordinates", purpose)
                        .advise(
                                array.hasDistinctNames()
                                        ? "Its axes are " + String.join(", ", array.names()) + "."
                                        : "Import a file that has them."));
    }

    public Axis xAxis() {
        return array.axes().get(x).meaning();
    }

    public Axis yAxis() {
        return array.axes().get(y).meaning();
    }

    /** The cells of a curvilinear grid. To ask for them reads its places. */
    public Optional<MeshCells> mesh() {
        return MeshAxes.ofMap(array.meanings()).map(on -> MeshCells.of(on.window()));
    }

    /** Whether places on it are longitudes and latitudes. */
    public boolean isInDegrees() {
        return xAxis().isLongitude() || xAxis().meshLines().isPresent();
    }

    public Optional<Crs> system() {
        return ReferenceSystems.ofAxes(array.frame().crs(), xAxis(), yAxis());
    }

    private Crs crs(String purpose) {
        return system().orElseThrow(() -> ErrorCode.BAD_CRS
                .error("%s needs a CRS, and the array has none", purpose)
                .advise("Give a point or WKT in the array's own coordinates, without crs."));
    }

    /** The figures in the array's system, from the given one if there is any. */
    public List<Figure> carried(List<Figure> figures, Optional<Crs> from) {
        if (!figures.stream()
                .flatMap(figure -> figure.paths().stream())
                .flatMapToDouble(DoubleStream::of)
                .allMatch(Double::isFinite)) {
            throw ErrorCode.BAD_GEOMETRY.error("the coordinates of a point or a shape must be finite numbers");
        }
        if (from.isEmpty()) {
            return figures;
        }
        Transform transform = Transform.between(from.get(), crs("a shape in another system"));
        return transform.isIdentity()
                ? figures
                : figures.stream()
                        .map(
                                new Reprojection(transform, xAxis().meshLines().isPresent() ? ALL_LONGITUDES : xAxis())
                                        ::apply)
                        .toList();
    }

    /** A point in the array's system. */
    public double[] carried(double[] point, Optional<Crs> from) {
        return carried(List.of(new Figure(false, List.of(point))), from).get(0).paths().stream()
                .filter(path -> path.length > 0)
                .findFirst()
                .orElseThrow(() -> ErrorCode.NO_SUCH_COORDINATE
                        .error(
                                "the point %s %s is on a part of the globe that the array's projection does not show",
                                point[0], point[1])
                        .advise("The x or longitude comes first."));
    }

    /** What finds the cells under figures that are in the array's system. */
    public Function<List<Figure>, Coverage> covering(boolean touched) {
        Ruler columns = new Ruler(xAxis());
        Ruler rows = new Ruler(yAxis());
        return figures -> new Coverage(figures, columns, rows, xAxis().isLongitude(), touched);
    }

    /**
     * The error for shapes that cover no cell.
     *
     * @param byCentres whether a polygon has only the cells whose centres it holds
     */
    public RasqlException nothingCovered(List<Figure> figures, boolean byCentres) {
        List<DoubleSummaryStatistics> bounds = List.of(new DoubleSummaryStatistics(), new DoubleSummaryStatistics());
        figures.forEach(
                figure -> IntStream.range(0, 2).forEach(axis -> bounds.get(axis).combine(figure.bounds(axis))));
        String reach = bounds.get(0).getCount() == 0
                ? "They are empty, or on a part of the globe that the projection does not show."
                : String.format(
                        Locale.ROOT,
                        "They reach from %.8g to %.8g in x, and from %.8g to %.8g in y.",
                        bounds.get(0).getMin(),
                        bounds.get(0).getMax(),
                        bounds.get(1).getMin(),
                        bounds.get(1).getMax());
        return ErrorCode.NO_SUCH_COORDINATE
                .error("the shapes %s no cell", byCentres ? "hold the centre of" : "cover a part of")
                .advise((xAxis().meshLines().isPresent()
                                ? reach
                                : String.join(
                                        " ", reach, new Locator(xAxis()).contents(), new Locator(yAxis()).contents()))
                        + (byCentres ? " For shapes that are smaller than a cell, write touched before the ')'." : ""));
    }

    /** The area of each cell on the globe. Of a section along one meridian or parallel, only their ratios are known. */
    public static BoundCells areas(BoundCells array) {
        Optional<MeshValues> mesh = MeshValues.of(array);
        if (mesh.isPresent()) {
            return mesh.get().areas();
        }
        requireUpright(array);
        List<Span> inDegrees = array.axes().stream()
                .filter(axis -> axis.meaning().numbers().isPresent()
                        && (axis.meaning().isLatitude() || axis.meaning().isLongitude()))
                .toList();
        if (inDegrees.isEmpty()) {
            return of(array, "weighted by area").projectedAreas();
        }
        return BoundCells.tabulate(
                        inDegrees,
                        place -> Cell.of(IntStream.range(0, place.size())
                                .mapToObj(n -> LookupTables.read(
                                        Atom.DOUBLE,
                                        CellAreas.sides(inDegrees.get(n).meaning()),
                                        place.get(n)))
                                .reduce(Exprs::multiply)
                                .orElseThrow()))
                .blocking();
    }

    private BoundCells projectedAreas() {
        TiledArray areas = CellAreas.projected(new Ruler(xAxis()), new Ruler(yAxis()), crs("weighted by area"));
        return BoundCells.tabulate(
                        List.of(array.axes().get(y), array.axes().get(x)),
                        place -> Cell.read(areas, place, NullSet.NONE))
                .blocking();
    }
}
