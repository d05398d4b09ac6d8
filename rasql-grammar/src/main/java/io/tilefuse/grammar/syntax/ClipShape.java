package io.tilefuse.grammar.syntax;

import java.util.List;

/** The second argument of {@code clip}. */
public sealed interface ClipShape {
    /** Polygons, each a list of rings with the outer one first. A lone polygon is a multipolygon of one. */
    record Polygons(List<List<List<Vertex>>> polygons) implements ClipShape {
        public Polygons {
            polygons = polygons.stream()
                    .map(rings -> rings.stream().map(List::copyOf).toList())
                    .toList();
        }
    }

    /** An open chain of segments. */
    record LineString(List<Vertex> vertices) implements ClipShape {
        public LineString {
            vertices = List.copyOf(vertices);
        }
    }

    /** The flat through the vertices. */
    record Subspace(List<Vertex> vertices) implements ClipShape {
        public Subspace {
            vertices = List.copyOf(vertices);
        }
    }

    /** A mask on the projection's axes, repeated along the others. Each projected axis is a vertex of its own. */
    record Curtain(List<Vertex> projection, ClipShape mask) implements ClipShape {
        public Curtain {
            projection = List.copyOf(projection);
        }
    }

    /** A mask on the projection's axes, carried along a path or, if discrete, to the path's vertices alone. */
    record Corridor(List<Vertex> projection, LineString path, ClipShape mask, boolean discrete) implements ClipShape {
        public Corridor {
            projection = List.copyOf(projection);
        }
    }
}
