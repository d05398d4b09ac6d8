package io.tilefuse.optimizer.shape;

import io.tilefuse.model.space.Domain;

/** The cells on the edges from each vertex to the next. */
record Chain(Vertices vertices, BoxTree edges) implements Figure {
    static Chain of(Vertices vertices) {
        return new Chain(
                vertices,
                BoxTree.over(0, vertices.size() - 1, n -> at(vertices, n).hull(at(vertices, n + 1))));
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
    public Cover cover(Domain window) {
        return edges.anyNear(window, n -> new Edge(vertices, n).meets(window)) ? Cover.UNKNOWN : Cover.NONE;
    }

    @Override
    public void paint(Canvas canvas) {
        edges.forEachNear(canvas.window(), n -> new Edge(vertices, n).paint(canvas));
    }
}
