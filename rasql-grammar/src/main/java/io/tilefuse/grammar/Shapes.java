package io.tilefuse.grammar;

import io.tilefuse.grammar.generated.RasqlLexer;
import io.tilefuse.grammar.generated.RasqlParser.FlatShapeContext;
import io.tilefuse.grammar.generated.RasqlParser.RingsContext;
import io.tilefuse.grammar.generated.RasqlParser.ShapeContext;
import io.tilefuse.grammar.generated.RasqlParser.VertexContext;
import io.tilefuse.grammar.generated.RasqlParser.VerticesContext;
import io.tilefuse.grammar.syntax.Shape;
import io.tilefuse.grammar.syntax.Vertex;
import java.util.ArrayList;
import java.util.List;

/** Reads the shapes of {@code clip}. Whether their vertices are enough and alike is for the binder to say. */
final class Shapes {
    private final ExpressionBuilder expressions;

    Shapes(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    Shape build(ShapeContext shape) {
        return switch (shape.start.getType()) {
            case RasqlLexer.SUBSPACE -> new Shape.Subspace(vertices(shape.points));
            case RasqlLexer.CURTAIN -> new Shape.Curtain(vertices(shape.axes), flat(shape.flat));
            case RasqlLexer.CORRIDOR ->
                new Shape.Corridor(
                        vertices(shape.axes),
                        new Shape.LineString(vertices(shape.path)),
                        flat(shape.flat),
                        shape.discrete != null);
            default -> flat(shape.flat);
        };
    }

    private Shape flat(FlatShapeContext shape) {
        return shape.line != null
                ? new Shape.LineString(vertices(shape.line))
                : new Shape.Polygons(shape.polygons.stream().map(this::rings).toList());
    }

    private List<List<Vertex>> rings(RingsContext rings) {
        return rings.items.stream().map(this::vertices).toList();
    }

    private List<Vertex> vertices(VerticesContext vertices) {
        List<Vertex> built = new ArrayList<>();
        for (VertexContext vertex : vertices.items) {
            built.add(new Vertex(
                    vertex.coordinates.stream().map(expressions::ordinate).toList()));
        }
        return built;
    }
}
