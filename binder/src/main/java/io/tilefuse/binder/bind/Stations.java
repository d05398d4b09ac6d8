package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.map.MapAxes;
import io.tilefuse.binder.map.PointSamples;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.geometry.crs.Transform;
import io.tilefuse.geometry.feature.Feature;
import io.tilefuse.geometry.feature.Features;
import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.grammar.syntax.Criterion;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.axes.StationPlaces;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The criterion {@code points(places, property)} of {@code sel}. */
record Stations(Binder binder, MapAxes map) {
    private static final String AXIS = "point";
    private static final int MOST_POINTS = 1 << 20;

    /** @param given the system that the query says the points are in */
    BoundCells select(Criterion criterion, Optional<Crs> given) {
        boolean linear = Selections.has(criterion, "linear");
        if (criterion.values().size() > 2 || criterion.part().isPresent()) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("points takes the places, and the property that labels them")
                    .advise("For example: sel(c, points($1, \"id\"))");
        }
        if (map.array().names().contains(AXIS)) {
            throw ErrorCode.REPEATED_AXIS.error("the result would have two axes named %s", AXIS);
        }
        Features file = binder.shapes(criterion.values().get(0));
        List<Feature> points = oneByOne(file.all());
        List<Figure> figures =
                points.stream().map(point -> point.figures().get(0)).toList();
        Optional<Crs> crs = given.or(() -> file.crs().map(ReferenceSystems::parse));
        List<Figure> carried = map.carried(figures, crs);
        if (map.isInDegrees()) {
            requireLongitudes(carried);
        }
        PointSamples samples =
                new PointSamples(map, carried.stream().map(Stations::images).toList());
        Axis labelled = Axis.of(AXIS, new FeatureLabels(binder, points).by(criterion.values()));
        Axis axis = crs.or(map::system)
                .filter(system -> Transform.obstacle(system).isEmpty())
                .map(system -> inDegrees(figures, system).attachedTo(labelled))
                .orElse(labelled);
        return linear ? samples.linear(axis) : samples.nearest(axis);
    }

    /** A feature for each point, with one figure. That of a feature without a place is empty. */
    private static List<Feature> oneByOne(List<Feature> features) {
        List<Feature> points = new ArrayList<>();
        for (int n = 0; n < features.size(); n++) {
            Feature feature = features.get(n);
            for (Figure figure :
                    feature.figures().isEmpty() ? List.of(new Figure(false, List.of())) : feature.figures()) {
                if (figure.isArea() || figure.paths().stream().anyMatch(path -> path.length > 2)) {
                    throw ErrorCode.BAD_GEOMETRY
                            .error("feature %d of %d is a line or a polygon, and not a point", n + 1, features.size())
                            .advise("For a value of each shape, write avg_cells(c by zones($1, \"id\")).");
                }
                points.add(new Feature(List.of(figure), feature.properties()));
            }
        }
        if (points.isEmpty()) {
            throw ErrorCode.BAD_GEOMETRY.error("there are no points");
        }
        if (points.size() > MOST_POINTS) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("there are %,d points, and the limit is %,d", points.size(), MOST_POINTS)
                    .advise("Send them in parts.");
        }
        return points;
    }

    /** Metres would otherwise go round the globe until they met the map. */
    private static void requireLongitudes(List<Figure> figures) {
        figures.stream()
                .flatMap(figure -> images(figure).stream())
                .filter(point -> Math.abs(point[0]) > 2 * Axis.TURN)
                .findFirst()
                .ifPresent(point -> {
                    throw ErrorCode.BAD_GEOMETRY
                            .error("a point has x = %s, which is not a longitude", point[0])
                            .advise("Name its system, as in crs(\"EPSG:32633\").");
                });
    }

    private static List<double[]> images(Figure point) {
        return point.paths().stream().filter(path -> path.length > 0).toList();
    }

    private static StationPlaces inDegrees(List<Figure> figures, Crs system) {
        Transform transform = Transform.between(system, ReferenceSystems.WGS84);
        List<double[]> places = figures.stream()
                .map(figure -> images(figure).stream()
                        .findFirst()
                        .map(point -> transform.apply(point[0], point[1]))
                        .orElse(new double[] {Double.NaN, Double.NaN}))
                .toList();
        return new StationPlaces(
                new ListedNumbers(
                        Atom.DOUBLE,
                        places.stream().mapToDouble(place -> place[0]).toArray()),
                new ListedNumbers(
                        Atom.DOUBLE,
                        places.stream().mapToDouble(place -> place[1]).toArray()));
    }
}
