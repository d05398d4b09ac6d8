package io.tilefuse.ogc.algebra;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.geometry.shape.Path;
import io.tilefuse.geometry.shape.Vertices;
import io.tilefuse.grammar.syntax.ClipShape;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Vertex;
import io.tilefuse.model.space.Domain;
import io.tilefuse.ogc.coverage.CoverageAxis;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * {@code clip}: puts a shape on the grid, and hands it to rasql's.
 *
 * @param crs that of the shape, if it is named
 */
public record ClippedTerms(TreeAssembly trees, Position place, CoverageTerm source, Optional<String> crs) {
    /** The label of the axis that runs along a line. */
    private static final String PATH = "step";

    public CoverageTerm clip(ShapeTerm shape, boolean withCoordinates) {
        VertexIndices everywhere = on(source.fixed().coverage().crsOrder());
        if (shape instanceof ShapeTerm.LineTerm line) {
            everywhere.box(List.of(line));
            List<long[]> vertices = everywhere.of(line);
            Path path = new Path(Vertices.of(vertices), false);
            CoverageTerm cells = clipped(
                    source,
                    chain(vertices),
                    List.of(CoverageAxis.ofIndices(PATH, path.domain().interval(0))));
            return withCoordinates
                    ? LineCoordinates.before(trees.shared(cells), source.coverage(), path, place)
                    : cells;
        }
        if (withCoordinates) {
            throw ErrorCode.BAD_OPERAND.error("only a clip by a LINESTRING can be given with coordinates");
        }
        if (shape instanceof ShapeTerm.CorridorTerm corridor) {
            return corridor(corridor, everywhere.of(corridor.path()));
        }
        if (shape instanceof ShapeTerm.CurtainTerm curtain) {
            return curtain(projection(curtain.projection()), curtain.mask());
        }
        if (source.axes().size() != 2) {
            throw ErrorCode.SHAPE_DIMENSION
                    .error(
                            "a polygon clips a coverage of two axes, not of %s",
                            String.join(", ", source.coverage().labels()))
                    .advise("Slice the others, or write CURTAIN(projection(Lat, Lon), POLYGON(...)).");
        }
        return curtain(everywhere, shape);
    }

    private VertexIndices on(List<Integer> axes) {
        return new VertexIndices(trees, source.coverage(), axes, crs);
    }

    private VertexIndices projection(List<String> labels) {
        List<Integer> axes =
                labels.stream().map(source.coverage()::axis).distinct().toList();
        if (labels.size() != 2 || axes.size() != 2) {
            throw ErrorCode.BAD_PROJECTION.error("a projection must name two different axes");
        }
        return on(axes);
    }

    private CoverageTerm curtain(VertexIndices plane, ShapeTerm mask) {
        Domain trim = plane.box(parts(mask).stream().flatMap(List::stream).toList());
        List<List<List<long[]>>> parts = indices(plane, mask);
        Domain reached = plane.overlap(
                trim, boxes(parts).filter(trim::intersects).reduce(Domain::hull).orElseThrow(plane::outside));
        CoverageTerm trimmed = new SubsetTerms(trees, place)
                .subset(
                        source,
                        IntStream.range(0, 2)
                                .mapToObj(n -> AxisSubset.ofIndices(
                                        source.axes().get(plane.axes().get(n)).label(), reached.lo(n), reached.hi(n)))
                                .toList());
        return clipped(trimmed, new ClipShape.Curtain(axisNumbers(plane), mask(mask, parts)), trimmed.axes());
    }

    /** The mask moves, so its axes are left with indices alone. */
    private CoverageTerm corridor(ShapeTerm.CorridorTerm corridor, List<long[]> stops) {
        if (corridor.mask() instanceof ShapeTerm.PolygonsTerm polygons && polygons.isMulti()) {
            throw ErrorCode.BAD_OPERAND.error("the mask of a corridor is a POLYGON or a LINESTRING");
        }
        VertexIndices plane = projection(corridor.projection());
        List<List<List<long[]>>> parts = indices(plane, corridor.mask());
        Domain box = boxes(parts).findFirst().orElseThrow();
        List<CoverageAxis> axes = new ArrayList<>();
        for (int n = 0; n < 2; n++) {
            axes.add(CoverageAxis.ofIndices(
                    source.axes().get(plane.axes().get(n)).label(), box.interval(n)));
        }
        String label = source.coverage().labels().contains(PATH) ? PATH + "_" : PATH;
        axes.add(
                0,
                CoverageAxis.ofIndices(
                        label,
                        new Path(Vertices.of(stops), corridor.discrete())
                                .domain()
                                .interval(0)));
        return clipped(
                source,
                new ClipShape.Corridor(
                        axisNumbers(plane), chain(stops), mask(corridor.mask(), parts), corridor.discrete()),
                axes);
    }

    /** Each part's rings. A line is one part with one. */
    private static List<List<ShapeTerm.LineTerm>> parts(ShapeTerm mask) {
        return mask instanceof ShapeTerm.LineTerm line
                ? List.of(List.of(line))
                : mask.as(ShapeTerm.PolygonsTerm.class, "a POLYGON or a LINESTRING")
                        .polygons();
    }

    private static List<List<List<long[]>>> indices(VertexIndices plane, ShapeTerm mask) {
        return parts(mask).stream()
                .map(rings -> rings.stream().map(plane::of).toList())
                .toList();
    }

    private static Stream<Domain> boxes(List<List<List<long[]>>> parts) {
        return parts.stream().map(rings -> Vertices.of(rings.get(0)).box());
    }

    private static ClipShape mask(ShapeTerm written, List<List<List<long[]>>> parts) {
        return written instanceof ShapeTerm.LineTerm
                ? chain(parts.get(0).get(0))
                : new ClipShape.Polygons(parts.stream()
                        .map(rings -> rings.stream()
                                .map(ring -> chain(ring).vertices())
                                .toList())
                        .toList());
    }

    private static ClipShape.LineString chain(List<long[]> vertices) {
        return new ClipShape.LineString(vertices.stream()
                .map(vertex -> new Vertex(
                        LongStream.of(vertex).mapToObj(Trees::integer).toList()))
                .toList());
    }

    private static List<Vertex> axisNumbers(VertexIndices plane) {
        return plane.axes().stream()
                .map(n -> new Vertex(List.of(Trees.integer(n))))
                .toList();
    }

    private CoverageTerm clipped(CoverageTerm array, ClipShape shape, List<CoverageAxis> axes) {
        CoverageTerm padded = array.padded(tree -> new Expression.Clip(place, tree, shape, false));
        return padded.with(padded.tree(), array.coverage().withAxes(axes));
    }
}
