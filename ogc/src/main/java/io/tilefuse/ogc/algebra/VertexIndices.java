package io.tilefuse.ogc.algebra;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.geometry.crs.Transform;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.ogc.coverage.AxisLocator;
import io.tilefuse.ogc.coverage.AxisValue;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.CrsNames;
import io.tilefuse.ogc.coverage.GridCoverage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the indices of a shape's vertices. They come out in grid order.
 *
 * @param written the numbers of the axes that a vertex has, in the order in which it has them
 * @param crs that of the vertices, if it is named
 */
record VertexIndices(TreeAssembly trees, GridCoverage coverage, List<Integer> written, Optional<String> crs) {
    /** The axes of a vertex that this gives. */
    List<Integer> axes() {
        return written.stream().sorted().toList();
    }

    /** Each vertex is kept within the box of its line. */
    List<long[]> of(ShapeTerm.LineTerm line) {
        if (isGrid()) {
            return line.vertices().stream()
                    .map(vertex ->
                            inGridOrder(vertex).stream().mapToLong(trees::index).toArray())
                    .toList();
        }
        List<List<AxisValue>> places = places(line);
        List<Integer> axes = axes();
        List<long[]> found = places.stream().map(place -> new long[axes.size()]).toList();
        for (int n = 0; n < axes.size(); n++) {
            CoverageAxis axis = coverage.axes().get(axes.get(n));
            Interval box = reach(axis, places, n);
            for (int vertex = 0; vertex < places.size(); vertex++) {
                long index = new AxisLocator(axis).vertex(places.get(vertex).get(n));
                found.get(vertex)[n] = Math.max(box.lo(), Math.min(box.hi(), index));
            }
        }
        return found;
    }

    /** The trim by the least and greatest coordinates of some lines, within the coverage. */
    Domain box(List<ShapeTerm.LineTerm> lines) {
        Domain whole = Domain.of(
                axes().stream().map(n -> coverage.axes().get(n).indices()).toList());
        if (isGrid()) {
            return whole;
        }
        List<List<AxisValue>> places =
                lines.stream().flatMap(line -> places(line).stream()).toList();
        return overlap(
                whole,
                Domain.of(IntStream.range(0, written.size())
                        .mapToObj(n -> coverage.axes().get(axes().get(n)).isRegular()
                                ? reach(coverage.axes().get(axes().get(n)), places, n)
                                : whole.interval(n))
                        .toList()));
    }

    Domain overlap(Domain within, Domain shape) {
        return within.intersection(shape).orElseThrow(this::outside);
    }

    RasqlException outside() {
        return ErrorCode.WHOLLY_OUTSIDE
                .error("the shape lies outside the coverage")
                .advise("In the coverage's own CRS, a vertex has the order " + labels() + ".");
    }

    /** An irregular axis has no vertex but its own points. */
    private static Interval reach(CoverageAxis axis, List<List<AxisValue>> places, int coordinate) {
        if (!axis.isRegular()) {
            return axis.indices();
        }
        return new AxisLocator(axis)
                .reach(
                        AxisValue.at(places.stream()
                                .mapToDouble(place -> place.get(coordinate).first())
                                .min()
                                .orElseThrow()),
                        AxisValue.at(places.stream()
                                .mapToDouble(place -> place.get(coordinate).last())
                                .max()
                                .orElseThrow()));
    }

    private boolean isGrid() {
        return crs.filter(CrsNames::isGrid).isPresent();
    }

    private List<List<AxisValue>> places(ShapeTerm.LineTerm line) {
        SubsetIndices values = new SubsetIndices(trees, coverage, true);
        UnaryOperator<List<AxisValue>> carrier = carrier();
        List<Integer> axes = axes();
        return line.vertices().stream()
                .map(this::inGridOrder)
                .map(vertex -> IntStream.range(0, axes.size())
                        .mapToObj(
                                n -> values.value(vertex.get(n), coverage.axes().get(axes.get(n))))
                        .toList())
                .map(carrier)
                .toList();
    }

    /** A quoted date belongs to the axis of dates, wherever it stands. */
    private List<WcpsTerm> inGridOrder(List<WcpsTerm> vertex) {
        if (vertex.size() != written.size()) {
            throw ErrorCode.SHAPE_DIMENSION
                    .error("a vertex has %d coordinates, but needs one for each of %s", vertex.size(), labels())
                    .advise(
                            "To clip by a polygon on two of several axes, write CURTAIN(projection(Lat, Lon), POLYGON(...)).");
        }
        StopSignal.check();
        List<WcpsTerm> coordinates = new ArrayList<>(vertex);
        List<Integer> dated = written.stream()
                .filter(n -> coverage.axes().get(n).calendar().isPresent())
                .toList();
        List<WcpsTerm> quoted =
                vertex.stream().filter(TextTerm.class::isInstance).toList();
        if (dated.size() == 1 && quoted.size() == 1) {
            coordinates.remove(quoted.get(0));
            coordinates.add(written.indexOf(dated.get(0)), quoted.get(0));
        }
        return axes().stream().map(n -> coordinates.get(written.indexOf(n))).toList();
    }

    /** In another system, the two coordinates on the map come in that system's order. */
    private UnaryOperator<List<AxisValue>> carrier() {
        Optional<Crs> foreign = crs.map(CrsNames::parse)
                .filter(named -> coverage.crs()
                        .filter(own -> ReferenceSystems.same(own, named))
                        .isEmpty());
        if (foreign.isEmpty()) {
            return place -> place;
        }
        Transform transform = Transform.between(foreign.get(), MapOutline.systemOf(coverage));
        int x = axes().indexOf(coverage.axisWith(Axis.Role.X).orElseThrow());
        int y = axes().indexOf(coverage.axisWith(Axis.Role.Y).orElseThrow());
        if (x < 0 || y < 0) {
            throw ErrorCode.BAD_CRS.error("a shape in another CRS must lie on both axes of the map");
        }
        boolean xIsWrittenFirst = written.indexOf(axes().get(x)) < written.indexOf(axes().get(y));
        boolean swaps = xIsWrittenFirst != (CrsNames.axisOrder(foreign.get()).get(0) == Axis.Role.X);
        double middle = MapOutline.of(coverage).middleX();
        return place -> {
            double[] point = transform.apply(
                    place.get(swaps ? y : x).first(), place.get(swaps ? x : y).first());
            if (Double.isNaN(point[0])) {
                throw outside();
            }
            List<AxisValue> carried = new ArrayList<>(place);
            carried.set(x, AxisValue.at(transform.nearest(point[0], middle)));
            carried.set(y, AxisValue.at(point[1]));
            return carried;
        };
    }

    private String labels() {
        return written.stream().map(n -> coverage.axes().get(n).label()).collect(Collectors.joining(" "));
    }
}
