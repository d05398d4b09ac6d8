package io.tilefuse.grammar;

import io.tilefuse.grammar.generated.RasqlLexer;
import io.tilefuse.grammar.generated.RasqlParser.FlatShapeContext;
import io.tilefuse.grammar.generated.RasqlParser.RingsContext;
import io.tilefuse.grammar.generated.RasqlParser.ShapeContext;
import io.tilefuse.grammar.generated.RasqlParser.VertexContext;
import io.tilefuse.grammar.generated.RasqlParser.VerticesContext;
import io.tilefuse.grammar.syntax.ClipShape;
import io.tilefuse.grammar.syntax.Vertex;
import java.util.ArrayList;
import java.util.List;

/** Reads the shapes of {@code clip}. Whether their vertices are enough and alike is for the binder to say. */
final class ShapeReader {
    private final ExpressionBuilder expressions;

    ShapeReader(ExpressionBuilder expressions) {
        this.expressions = expressions;
    }

    ClipShape build(ShapeContext shape) {
        return switch (shape.start.getType()) {
            case RasqlLexer.SUBSPACE -> new ClipShape.Subspace(vertices(shape.points));
            case RasqlLexer.CURTAIN -> new ClipShape.Curtain(vertices(shape.axes), flat(shape.flat));
            case RasqlLexer.CORRIDOR ->
                new ClipShape.Corridor(
                        vertices(shape.axes),
                        new ClipShape.LineString(vertices(shape.path)),
                        flat(shape.flat),
                        shape.discrete != null);
            default -> flat(shape.flat);
        };
    }

    private ClipShape flat(FlatShapeContext shape) {
        return shape.line != null
                ? new ClipShape.LineString(vertices(shape.line))
                : new ClipShape.Polygons(
                        shape.polygons.stream().map(this::rings).toList());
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
