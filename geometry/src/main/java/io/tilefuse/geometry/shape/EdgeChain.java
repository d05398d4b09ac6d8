package io.tilefuse.geometry.shape;

import io.tilefuse.model.space.Domain;

/** The cells on the edges from each vertex to the next. */
record EdgeChain(Vertices vertices, BoxHierarchy edges) implements CellFigure {
    static EdgeChain of(Vertices vertices) {
        return new EdgeChain(
                vertices,
                BoxHierarchy.over(0, vertices.size() - 1, n -> at(vertices, n).hull(at(vertices, n + 1))));
    }

    private static Domain at(Vertices vertices, int vertex) {
        long[] point = vertices.point(vertex);
        return Domain.of(point, point);
    }

    @Override
    public Domain box() {
        return edges.box();
    }

    @Override
    public WindowCover cover(Domain window) {
        return edges.anyNear(window, n -> new Edge(vertices, n).meets(window)) ? WindowCover.UNKNOWN : WindowCover.NONE;
    }

    @Override
    public void paint(MaskWindow canvas) {
        edges.forEachNear(canvas.window(), n -> new Edge(vertices, n).paint(canvas));
    }
}
