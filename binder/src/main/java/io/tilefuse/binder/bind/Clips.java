package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.geometry.shape.Mask;
import io.tilefuse.geometry.shape.Path;
import io.tilefuse.geometry.shape.Vertices;
import io.tilefuse.grammar.syntax.ClipShape;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Vertex;
import io.tilefuse.model.space.Domain;
import java.util.List;

/** Turns the shape of a {@code clip} into numbers, checks it against the array, and picks the way to read through it. */
record Clips(Binder binder) {
    private static final List<Integer> BOTH_AXES = List.of(0, 1);

    BoundCells clip(Expression.Clip clip) {
        BoundCells array = binder.array(clip.source());
        array.requireFixedLengths();
        ClipShape shape = clip.shape();
        if (shape instanceof ClipShape.LineString line) {
            Path path = new Path(inArray(array, line.vertices(), ErrorCode.SHAPE_DIMENSION), false);
            return new ClipReader(array).line(path, clip.withCoordinates());
        }
        if (clip.withCoordinates()) {
            throw ErrorCode.BAD_OPERAND
                    .error("only a clip by a linestring can be given with coordinates")
                    .advise("Leave out 'with coordinates'.");
        }
        if (shape instanceof ClipShape.Subspace subspace) {
            return ClipSubspaces.of(array, inArray(array, subspace.vertices(), ErrorCode.SUBSPACE_DIMENSION));
        }
        if (shape instanceof ClipShape.Corridor corridor) {
            List<Integer> axes = projection(array, corridor.projection());
            Vertices stops = inArray(array, corridor.path().vertices(), ErrorCode.SHAPE_DIMENSION);
            Mask mask = corridor.mask() instanceof ClipShape.Polygons polygons
                    ? Mask.ofPolygons(rings(polygons))
                    : Mask.ofChain(inPlane(((ClipShape.LineString) corridor.mask()).vertices()));
            return new ClipReader(array).corridor(axes, new Path(stops, corridor.discrete()), mask);
        }
        if (shape instanceof ClipShape.Curtain curtain) {
            return curtain(array, projection(array, curtain.projection()), curtain.mask());
        }
        if (array.dimension() != 2) {
            throw ErrorCode.SHAPE_DIMENSION
                    .error("a polygon clips an array of two axes, not %s", array.shape())
                    .advise("Slice the array, or name two of its axes, as in curtain(projection(0,1), polygon(...)).");
        }
        return curtain(array, BOTH_AXES, shape);
    }

    private BoundCells curtain(BoundCells array, List<Integer> axes, ClipShape shape) {
        Domain plane =
                Domain.of(axes.stream().map(n -> array.axes().get(n).interval()).toList());
        Mask mask;
        if (shape instanceof ClipShape.Polygons polygons) {
            List<List<Vertices>> near = rings(polygons).stream()
                    .filter(rings -> rings.get(0).box().intersects(plane))
                    .toList();
            if (near.isEmpty()) {
                throw ErrorCode.POLYGONS_OUTSIDE
                        .error("every polygon lies outside the domain %s", array.shape())
                        .advise(ClipReader.OUTSIDE_ADVICE);
            }
            mask = Mask.ofPolygons(near);
        } else {
            mask = Mask.ofChain(inPlane(((ClipShape.LineString) shape).vertices()));
        }
        ClipReader reader = new ClipReader(array);
        return reader.curtain(
                axes, mask.domain().intersection(plane).orElseThrow(() -> reader.outside("curtain")), mask);
    }

    /** The array's axes that a mask's first and second coordinates lie on. */
    private List<Integer> projection(BoundCells array, List<Vertex> written) {
        Vertices axes = vertices(written);
        Domain used = axes.box();
        if (axes.size() != 2
                || axes.dimension() != 1
                || used.extent(0) == 1
                || !Domain.ofExtents(array.dimension()).contains(used)) {
            throw ErrorCode.BAD_PROJECTION
                    .error("a projection must name two different axes of %s", array.shape())
                    .advise("Axes count from 0, as in projection(0,1).")
                    .at(position(written));
        }
        return List.of((int) axes.coordinate(0, 0), (int) axes.coordinate(1, 0));
    }

    private List<List<Vertices>> rings(ClipShape.Polygons shape) {
        return shape.polygons().stream()
                .map(rings -> rings.stream().map(this::inPlane).toList())
                .toList();
    }

    private Vertices inPlane(List<Vertex> written) {
        Vertices vertices = vertices(written);
        if (vertices.dimension() != 2) {
            throw ErrorCode.SHAPE_DIMENSION
                    .error("these vertices need 2 coordinates, not %d", vertices.dimension())
                    .advise("A polygon, and the mask of a curtain or a corridor, lie in the plane of two axes.")
                    .at(position(written));
        }
        return vertices;
    }

    private Vertices inArray(BoundCells array, List<Vertex> written, ErrorCode otherwise) {
        Vertices vertices = vertices(written);
        if (vertices.dimension() != array.dimension()) {
            throw otherwise
                    .error(
                            "the vertices have %d coordinates, but the array %s has %d axes",
                            vertices.dimension(), array.shape(), array.dimension())
                    .advise("Give each vertex one coordinate for each axis.")
                    .at(position(written));
        }
        return vertices;
    }

    private Vertices vertices(List<Vertex> written) {
        List<long[]> points = written.stream()
                .map(vertex -> vertex.coordinates().stream()
                        .mapToLong(binder.indexing()::known)
                        .toArray())
                .toList();
        return Binder.at(position(written), () -> Vertices.of(points));
    }

    private static Position position(List<Vertex> written) {
        return written.get(0).coordinates().get(0).position();
    }
}
