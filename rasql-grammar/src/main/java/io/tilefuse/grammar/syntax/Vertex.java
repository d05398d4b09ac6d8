package io.tilefuse.grammar.syntax;

import java.util.List;

/** A point of a shape. */
public record Vertex(List<Expression> coordinates) {
    public Vertex {
        coordinates = List.copyOf(coordinates);
    }
}
