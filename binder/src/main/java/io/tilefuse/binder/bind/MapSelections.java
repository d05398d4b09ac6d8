package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.binder.locate.CoordinateKey;
import io.tilefuse.binder.locate.CoordinateRange;
import io.tilefuse.binder.locate.Locator;
import io.tilefuse.binder.locate.PickedCells;
import io.tilefuse.binder.map.Coverage;
import io.tilefuse.binder.map.MapAxes;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.geometry.curvilinear.MeshCells;
import io.tilefuse.geometry.feature.Features;
import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.grammar.syntax.Criterion;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.type.NullSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The criteria of {@code sel} that concern both axes of a map: {@code point}, {@code points}, {@code geometry} and their {@code crs}. */
record MapSelections(Binder binder, BoundCells array) {
    /** An axis may have one of those names too. */
    static boolean takes(BoundCells array, Criterion criterion) {
        return Set.of("point", "points", "geometry", "crs").contains(kind(criterion))
                && !array.names().contains(criterion.subject().text());
    }

    static boolean hasPoints(List<Criterion> criteria) {
        return criteria.stream().anyMatch(criterion -> kind(criterion).equals("points"));
    }

    private static String kind(Criterion criterion) {
        return criterion.subject().text().toLowerCase(Locale.ROOT);
    }

    BoundCells select(List<Criterion> criteria) {
        List<Criterion> systems =
                criteria.stream().filter(each -> kind(each).equals("crs")).toList();
        List<Criterion> shapes =
                criteria.stream().filter(each -> !kind(each).equals("crs")).toList();
        if (criteria.isEmpty()) {
            return array;
        }
        if (shapes.size() != 1 || systems.size() > 1) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("sel takes one point, points or geometry, and with it at most one crs")
                    .advise("Coordinates on a single axis are always in the array's own system.")
                    .at(criteria.get(criteria.size() - 1).subject().position());
        }
        Optional<Crs> crs = systems.stream()
                .findFirst()
                .map(given -> Binder.at(
                        given.subject().position(),
                        () -> ReferenceSystems.parse(
                                binder.string(values(given, 1, "").get(0)))));
        Criterion shape = shapes.get(0);
        return Binder.at(shape.subject().position(), () -> {
            MapAxes map = MapAxes.evenIfCurved(array, kind(shape));
            requirePlaces(map, kind(shape));
            return switch (kind(shape)) {
                case "point" -> point(map, shape, crs);
                case "points" -> new Stations(binder, map).select(shape, crs);
                default -> geometry(map, shape, crs);
            };
        });
    }

    /** Ocean models number their rows and columns, and a longitude and a latitude would pass for such numbers. */
    static void requirePlaces(MapAxes map, String purpose) {
        if (map.array().frame().crs().isEmpty() && countsCells(map.xAxis()) && countsCells(map.yAxis())) {
            String x = map.xAxis().name();
            String y = map.yAxis().name();
            throw ErrorCode.NO_COORDINATES
                    .error("%s needs coordinates on a map, but %s and %s only count the cells", purpose, x, y)
                    .advise("To select by those numbers, write sel(a, %s(3), %s(4)).".formatted(x, y));
        }
    }

    private static boolean countsCells(Axis axis) {
        if (axis.meshLines().isPresent()) {
            return false;
        }
        Numbers all = axis.numbers().orElseThrow();
        return axis.unit().matches("(?i)|1|-|none|count|index|unitless|dimensionless")
                && all.get(0) == Math.rint(all.get(0))
                && (all.size() == 1 || Math.abs(all.spacing().orElse(0)) == 1);
    }

    private static List<Expression> values(Criterion criterion, int count, String manner) {
        Selections.has(criterion, manner);
        if (criterion.values().size() != count || criterion.part().isPresent()) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("%s takes %s", kind(criterion), count == 1 ? "one value" : "two numbers, x first")
                    .advise("For example: sel(c, point(13.4 52.5), crs(\"EPSG:4326\")), or sel(c, geometry($1)).");
        }
        return criterion.values();
    }

    private BoundCells point(MapAxes map, Criterion criterion, Optional<Crs> crs) {
        double[] given = values(criterion, 2, "nearest").stream()
                .mapToDouble(value -> binder.evaluation().number(binder.bind(value), "a coordinate"))
                .toArray();
        double[] point = map.carried(given, crs);
        boolean nearest = criterion.manner().isPresent();
        Optional<MeshCells> mesh = map.mesh();
        if (mesh.isPresent()) {
            return new MeshSelections(map, mesh.get()).point(point[0], point[1], nearest);
        }
        try {
            return both(
                    map,
                    new Locator(map.xAxis()).find(List.of(CoordinateRange.of(CoordinateKey.of(point[0]))), nearest),
                    new Locator(map.yAxis()).find(List.of(CoordinateRange.of(CoordinateKey.of(point[1]))), nearest));
        } catch (RasqlException outside) {
            throw crs.isPresent() || map.xAxis().isLongitude()
                    ? outside
                    : outside.adviseFirst("For a longitude and a latitude, add crs(\"EPSG:4326\").");
        }
    }

    private BoundCells geometry(MapAxes map, Criterion criterion, Optional<Crs> crs) {
        Features shapes = binder.shapes(values(criterion, 1, "touched").get(0));
        List<Figure> figures = map.carried(
                shapes.all().stream()
                        .flatMap(feature -> feature.figures().stream())
                        .toList(),
                crs.or(() -> shapes.crs().map(ReferenceSystems::parse)));
        Optional<MeshCells> mesh = map.mesh();
        if (mesh.isPresent()) {
            return new MeshSelections(map, mesh.get())
                    .geometry(figures, criterion.manner().isPresent());
        }
        Coverage coverage = map.covering(criterion.manner().isPresent()).apply(figures);
        if (coverage.isEmpty()) {
            throw map.nothingCovered(figures, criterion.manner().isEmpty());
        }

        Coordinates rows = new Locator(map.yAxis()).coordinates();
        return both(
                masked(map, coverage.mask()),
                columns(map, coverage.columns()),
                PickedCells.of(
                        rows,
                        LongStream.rangeClosed(
                                coverage.rows().lo(), coverage.rows().hi())));
    }

    /** The map with every cell missing where a mask of its rows and columns is false. */
    static MapAxes masked(MapAxes map, TiledArray mask) {
        BoundCells whole = map.array();
        Expr inside = Cell.read(
                        mask,
                        List.of(whole.indices().get(map.y()), whole.indices().get(map.x())),
                        NullSet.NONE)
                .value();
        Cell cell =
                whole.cell().derivedFrom(List.of(Cell.MISSING)).mapLanes(lane -> lane.alsoMissing(Exprs.not(inside)));
        return new MapAxes(whole.with(cell), map.x(), map.y());
    }

    /** The shortest range that has all the columns. In longitude it may run over the data's seam. */
    private static PickedCells columns(MapAxes map, int[] columns) {
        Numbers all = map.xAxis().bounded().numbers().orElseThrow();
        double[] covered = IntStream.of(columns).mapToDouble(all::get).sorted().toArray();
        int last = covered.length - 1;
        int widest = IntStream.range(0, last)
                .boxed()
                .max(Comparator.comparingDouble(n -> covered[n + 1] - covered[n]))
                .orElse(-1);
        boolean wraps = map.xAxis().isLongitude()
                && widest >= 0
                && covered[widest + 1] - covered[widest] > 1.5 * (covered[0] + 360 - covered[last])
                && columns[last] - columns[0] > last;
        return wraps
                ? new Locator(map.xAxis())
                        .find(
                                List.of(new CoordinateRange(
                                        Optional.of(CoordinateKey.of(covered[widest + 1])),
                                        Optional.of(CoordinateKey.of(covered[widest])),
                                        true)),
                                false)
                : PickedCells.of(all, LongStream.rangeClosed(columns[0], columns[last]));
    }

    /** The later axis first, since picking may drop it. */
    static BoundCells both(MapAxes map, PickedCells x, PickedCells y) {
        return map.x() > map.y()
                ? Selections.picked(Selections.picked(map.array(), map.x(), x), map.y(), y)
                : Selections.picked(Selections.picked(map.array(), map.y(), y), map.x(), x);
    }
}
