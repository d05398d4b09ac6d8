package io.tilefuse.ogc.algebra;

import java.util.List;

/** A shape to clip by. A vertex is a list of numbers and strings. */
public sealed interface ShapeTerm extends WcpsTerm {
    @Override
    default String describe() {
        return "a shape";
    }

    /** Each polygon is a list of rings, with the outer one first. */
    record PolygonsTerm(List<List<LineTerm>> polygons, boolean isMulti) implements ShapeTerm {}

    /** A line or a ring. */
    record LineTerm(List<List<WcpsTerm>> vertices) implements ShapeTerm {}

    /** A mask on two axes, repeated along the others. */
    record CurtainTerm(List<String> projection, ShapeTerm mask) implements ShapeTerm {}

    /** A mask on two axes, carried along a path or, if discrete, to its vertices alone. */
    record CorridorTerm(List<String> projection, LineTerm path, ShapeTerm mask, boolean discrete)
            implements ShapeTerm {}
}
